import fc from "fast-check";

const words = (text) => text.trim().split(/\s+/);

const TOKENS = words(String.raw`
  a b k S é σ 1 - _ / , ] } { . ^ $ | ( ) (?: (?P<n> (?i) (?s) (?m) (?U) (?-i) (?i: (?s: * + ? *? {2} {1,2} {2,} {,2} {01}
  \A \z \b \B \d \D \s \S \w \W \. \- \_ \/ \n \r \v \a \0 \101 \x41 \x{e9} \Q. \E \pL \PL \p{Lu} \p{^Ll} \p{Greek} \p{Any}
  [ [^ [a-k] [^k] []a] [^]a] [\w-.] [a\-z] [\s\S] [^\S] [^\W_] [[:alpha:]] [[:^lower:]] [[:punct:]] [\pN\s] [^\pL] [a-c-e] [+--]
`);

/** Strings of the syntax on which Go and JavaScript differ. Many are no valid pattern. */
export const goPattern = fc
  .array(fc.constantFrom(...TOKENS), { minLength: 1, maxLength: 6 })
  .map((tokens) => tokens.join(""));

export const subject = fc.string({
  unit: fc.constantFrom(..."aAbkK\u212asSſéÉσς1-_./,]{} \n\r\v\u00a0\u2028😀"),
  maxLength: 4,
});
