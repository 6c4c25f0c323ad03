import { expect, test } from "vitest";
import { announcementOf } from "../../src/api/announcements.js";

// As kube-apiserver 1.21.2 says in its Warning headers, and not from when each stable version came.
test.each([
  ["apiregistration.k8s.io/v1beta1", "APIService"],
  ["authentication.k8s.io/v1beta1", "TokenReview"],
  ["coordination.k8s.io/v1beta1", "Lease"],
  ["storage.k8s.io/v1beta1", "StorageClass"],
  ["storage.k8s.io/v1beta1", "VolumeAttachment"],
  ["storage.k8s.io/v1beta1", "CSIDriver"],
])("%s %s is deprecated since 1.19", (apiVersion, kind) => {
  expect(announcementOf({ apiVersion, kind })).toEqual({ deprecatedIn: 19, removedIn: 22 });
});
