import { atMostOne, exactlyOne, exactlyOneMember, is, within } from "../conditions.js";
import {
  CONFIG_KEY,
  DESCENDING_PATH,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DNS_SUBDOMAIN_PREFIX,
  type Grammar,
  grammar,
  orEmpty,
} from "../grammars.js";
import { lasting, NEEDED, needed, oneOf, type Table } from "../rule.js";

const OLD_ENV_NAME = grammar(
  "a name of letters, digits, '_', '-' and '.' that does not start with a digit",
  "[-._a-zA-Z][-._a-zA-Z0-9]*",
);
const ENV_NAME = grammar("a name of printable ASCII characters other than '='", "[ -<>-~]+");

const SUBSCRIPT = "\\['([-A-Za-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?'\\]";
const FIELD_FOR_ENV = grammar(
  "a field of the pod, such as metadata.name, metadata.labels['app'], spec.nodeName or status.podIP",
  `(metadata\\.(name|namespace|uid|(labels|annotations)${SUBSCRIPT})|spec\\.(nodeName|host|serviceAccountName)|status\\.(hostIP|podIP)s?)`,
);
const FIELD_FOR_FILE = grammar(
  "metadata.name, metadata.namespace, metadata.uid, metadata.labels or metadata.annotations",
  `metadata\\.(name|namespace|uid|(labels|annotations)(${SUBSCRIPT})?)`,
);

/** The server compares a divisor's shortest form. Only plain digits with a suffix are judged, as 0.001 may be 1m. */
const divisor = (title: string, plain: string): Grammar => ({
  title,
  pattern: `(^(${plain})$|^[^1-9]|[^0-9mkKMGTPi])`,
});
const CPU_DIVISOR = { ...divisor("1 or 1m, for cpu", "1|1m|1000m"), maximum: 1 };
const SIZE_DIVISOR = divisor("1, or one unit such as 1Mi or 1G", "1(000)*[kMGTP]?|1(000)+m|1([0-9]{3,})?[KMGTP]i");

export const ENVIRONMENT: Table = {
  // A gate loosens the names from 1.30.
  "core.EnvVar.name": [ENV_NAME, OLD_ENV_NAME],
  "core.EnvFromSource.prefix": [orEmpty(ENV_NAME), orEmpty(OLD_ENV_NAME)],
  "core.EnvVar": lasting(atMostOne("value:text", "valueFrom")),
  "core.EnvVarSource": exactlyOneMember(
    "secretKeyRef",
    "configMapKeyRef",
    "fieldRef",
    "resourceFieldRef",
    "fileKeyRef",
  ),
  "core.EnvFromSource": exactlyOne("configMapRef", "secretRef"),
  "core.{ConfigMap,Secret}KeySelector.name": needed(DNS_SUBDOMAIN),
  "core.{ConfigMap,Secret}KeySelector.key": CONFIG_KEY,
  "core.{ConfigMap,Secret}EnvSource.name": needed(DNS_SUBDOMAIN_PREFIX),
  "core.FileKeySelector.key": ENV_NAME,
  "core.FileKeySelector.volumeName": DNS_LABEL,
  "core.FileKeySelector.path": DESCENDING_PATH,

  "core.ObjectFieldSelector.apiVersion": oneOf("v1", ""),
  "core.EnvVarSource.fieldRef.fieldPath": FIELD_FOR_ENV,
  "core.DownwardAPIVolumeFile": exactlyOne("fieldRef", "resourceFieldRef"),
  "core.DownwardAPIVolumeFile.fieldRef.fieldPath": FIELD_FOR_FILE,
  "core.DownwardAPIVolumeFile.resourceFieldRef.containerName": NEEDED,
  "core.ResourceFieldSelector.resource": grammar(
    "limits or requests, a dot, and cpu, memory, ephemeral-storage or hugepages-SIZE",
    "(limits|requests)\\.(cpu|memory|ephemeral-storage|hugepages-[\\s\\S]*)",
  ),
  "core.ResourceFieldSelector": {
    allOf: [
      {
        if: is("resource", "limits.cpu", "requests.cpu"),
        then: within("divisor", CPU_DIVISOR),
        else: within("divisor", SIZE_DIVISOR),
      },
    ],
  },
};
