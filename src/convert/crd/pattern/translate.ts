import { spell, spellClass, withOtherCases } from "./char-set.js";
import { readClass } from "./classes.js";
import { invalid, PatternError, Scanner } from "./scanner.js";

export type Translation =
  | { pattern: string; problem?: undefined; isUnportable?: undefined }
  | { pattern?: undefined; problem: string; isUnportable: boolean };

/** RE2 takes it, but JavaScript has no way to say the same without a flag. */
class Unportable extends PatternError {}

const translations = new Map<string, Translation>();

/** Rewrites a Go pattern so that RE2, and JavaScript with the u flag, both match what the server would. */
export function translatePattern(source: string): Translation {
  let translation = translations.get(source);
  if (!translation) {
    try {
      translation = { pattern: readGroup(new Scanner(source), "", 0).text };
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      translation = { problem: error.message, isUnportable: error instanceof Unportable };
    }
    translations.set(source, translation);
  }
  return translation;
}

interface Piece {
  text: string;
  /** The product of the counted repetitions within it, which RE2 limits. */
  copies: number;
  /** Whether JavaScript takes a repetition of it only in brackets. */
  needsGroup?: boolean;
}

const MOST_COPIES = 1000;
const DEEPEST = 1000;
const SPECIAL = "\\^$.*+?()[]{}|";
const REPETITION = /^(?:[*+?]|\{(0|[1-9]\d*)(?:,(0|[1-9]\d*)?)?\})\??/;

/** Reads to the end of a group, or of the pattern at depth 0. `flags` are the letters in force. */
function readGroup(scanner: Scanner, outerFlags: string, depth: number): Piece {
  if (depth > DEEPEST) throw invalid("its groups are nested too deeply");
  const alternatives: Piece[][] = [];
  let pieces: Piece[] = [];
  let flags = outerFlags;
  while (depth === 0 ? scanner.rest !== "" : !scanner.take(/^\)/)) {
    const switches = scanner.take(/^\(\?([imsU]*(?:-[imsU]+)?)\)/)?.[1];
    if (switches !== undefined) flags = switched(flags, switches);
    else if (scanner.take(/^\|/)) {
      alternatives.push(pieces);
      pieces = [];
    } else if (REPETITION.test(scanner.rest)) pieces.push(readRepetition(scanner, pieces.pop()));
    else pieces.push(...readAtoms(scanner, flags, depth, pieces.length === 0));
  }
  alternatives.push(pieces);
  return {
    text: alternatives.map((each) => each.map(({ text }) => text).join("")).join("|"),
    copies: alternatives.flat().reduce((most, { copies }) => Math.max(most, copies), 1),
  };
}

function switched(flags: string, switches: string): string {
  const [on, off = ""] = switches.split("-");
  return [...new Set(flags + on)].filter((flag) => !off.includes(flag)).join("");
}

function readRepetition(scanner: Scanner, piece: Piece | undefined): Piece {
  const [operator, least = "1", most = least] = scanner.take(REPETITION) ?? [];
  if (!piece || REPETITION.test(scanner.rest)) throw invalid("a repetition has nothing to repeat");
  const copies = piece.copies * Math.max(Number(most), 1);
  if (copies > MOST_COPIES || (operator?.includes(",") && Number(least) > Number(most)))
    throw invalid(`the count ${operator} is out of range`);
  return { text: `${piece.needsGroup ? `(?:${piece.text})` : piece.text}${operator}`, copies, needsGroup: true };
}

function readAtoms(scanner: Scanner, flags: string, depth: number, isFirst: boolean): Piece[] {
  const folds = flags.includes("i");
  const quoted = scanner.take(/^\\Q(.*?)(?:\\E|$)/s)?.[1];
  if (quoted !== undefined)
    return [...quoted].map((each) => ({ text: literal(each.codePointAt(0) ?? 0, folds), copies: 1 }));

  const [opening, switches] = scanner.take(/^\((?:\?P?<\w+>|\?([imsU]*(?:-[imsU]+)?):|(?!\?))/) ?? [];
  if (opening) {
    const { text, copies } = readGroup(scanner, switched(flags, switches ?? ""), depth + 1);
    return [{ text: `${switches === undefined ? "(" : "(?:"}${text})`, copies }];
  }
  if (scanner.rest.startsWith("(")) throw invalid(`it has no group that starts with ${scanner.rest.slice(0, 3)}`);
  if (scanner.rest.startsWith(")")) throw invalid("a ) closes no group");

  const anchor = readAnchor(scanner, flags.includes("m"), depth === 0, isFirst);
  if (anchor) return [{ text: anchor, copies: 1, needsGroup: true }];
  return [{ text: readDot(scanner, flags) ?? readClass(scanner, folds) ?? readLiteral(scanner, folds), copies: 1 }];
}

/** JavaScript's dot also stops at a carriage return. */
function readDot(scanner: Scanner, flags: string): string | undefined {
  return scanner.take(/^\./) && (flags.includes("s") ? "[\\s\\S]" : "[^\\n]");
}

function readAnchor(
  scanner: Scanner,
  isMultiline: boolean,
  isOutermost: boolean,
  isFirst: boolean,
): string | undefined {
  const anchor = scanner.take(/^(?:[$^]|\\[AzbB])/)?.[0];
  if (anchor === "\\A") return "^";
  if (anchor === "\\z") return "$";
  if (!isMultiline || (anchor !== "^" && anchor !== "$")) return anchor;
  // RE2 cannot look around. At either end of a pattern it does no harm to match the line break itself.
  if (anchor === "^" && isOutermost && isFirst) return "(?:^|\\n)";
  if (anchor === "$" && isOutermost && /^(\||$)/.test(scanner.rest)) return "(?:\\n|$)";
  throw new Unportable(`has a ${anchor} under (?m), which JavaScript and RE2 cannot spell alike`);
}

function readLiteral(scanner: Scanner, folds: boolean): string {
  const portable = folds ? undefined : scanner.take(/^\\(?:[/v]|x[0-9A-Fa-f]{2})/)?.[0];
  return portable ?? literal(scanner.character(), folds);
}

function literal(code: number, folds: boolean): string {
  const cases = folds ? withOtherCases([[code, code]]) : [];
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return isSurrogate || cases.some(([other]) => other !== code) ? spellClass(cases) : spell(code, SPECIAL);
}
