// Words as people type them, and how well a student answers to them.

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
const sameLetter = new Intl.Collator("en", { sensitivity: "base" });
const plainLetters = new Map(Object.entries({ ı: "i", þ: "th", ð: "d", ς: "σ" }));
// How these are written where the keyboard lacks them.
const SPELT_OUT = new Map(Object.entries({ ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" }));

/**
 * Unicode does not take ø, ł or ß apart as it does é, but it sorts each with its plain letter.
 * @param {string} letter
 */
function plainLetter(letter) {
  if (!plainLetters.has(letter)) {
    const plain = ALPHABET.find((candidate) => sameLetter.compare(candidate, letter) === 0);
    plainLetters.set(letter, plain ?? letter);
  }
  return plainLetters.get(letter) ?? letter;
}

/**
 * The query and the rows both go through here, so they cannot disagree.
 * @param {string} text
 * @returns {string[]}
 */
export function plainWords(text) {
  const lower = text.normalize("NFKD").toLowerCase();
  const plain = lower.replace(/[\p{Mn}\p{Cf}'’ʼʻ`]/gu, "").replace(/\P{ASCII}/gu, plainLetter);
  return plain.match(/\d+(?:\.\d+)+|[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/**
 * @param {import("./data.js").Student} student
 * @param {string} notes anything else to find them by
 */
export function searchEntry(student, notes) {
  const lower = student.name.normalize().toLowerCase();
  const spellings = [lower, lower.replace(/./gu, (letter) => SPELT_OUT.get(letter) ?? letter)];
  const ids = [student.id, ...(student.aliases ?? [])];
  const wholes = [...spellings, ...ids].map(plainWords);
  const own = [...wholes.flat(), plainWords(lower).join("")];
  return {
    wholes: wholes.map((words) => words.toSorted().join(" ")),
    own,
    section: plainWords(student.section ?? "").join(" "),
    everything: [...own, ...plainWords(`${student.section ?? ""} ${notes}`)].join(" "),
  };
}

/**
 * Best first: a whole name or address, whole words of one, a section, the beginning or any part of
 * a name, and then the notes. Infinite if a word is missing.
 * @param {ReturnType<typeof searchEntry>} entry
 * @param {string[]} words
 */
export function searchRank({ wholes, own, section, everything }, words) {
  if (!words.every((word) => everything.includes(word))) return Number.POSITIVE_INFINITY;
  return [
    wholes.includes(words.toSorted().join(" ")),
    words.every((word) => own.includes(word)),
    section === words.join(" "),
    words.every((word) => own.some((each) => each.startsWith(word))),
    words.every((word) => own.some((each) => each.includes(word))),
    ` ${everything} `.includes(` ${words.join(" ")} `),
    true,
  ].indexOf(true);
}
