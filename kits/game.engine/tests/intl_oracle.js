// Prints what ICU, through Node's Intl, makes of some numbers in every locale that it knows.
// usage: node intl_oracle.js '{"counts": [[NUMBER, DECIMALS]], "numbers": [NUMBER], "tags": [TAG]}'

const { counts, numbers, tags } = JSON.parse(process.argv[2]);
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const pairs = letters.flatMap((first) => letters.map((second) => first + second));
const codes = [...pairs, ...pairs.flatMap((pair) => letters.map((last) => pair + last))].filter(
  (code) => Intl.getCanonicalLocales(code)[0] === code,
);

const plurals = {};
for (const tag of [...Intl.PluralRules.supportedLocalesOf(codes), "pt-PT", "pt-BR"]) {
  const rules = [0, 1, 2].map((digits) => {
    const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    return new Intl.PluralRules(tag, options);
  });
  plurals[tag] = counts.map(([number, decimals]) => rules[decimals].select(number));
}

const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const regions = pairs.map((pair) => pair.toUpperCase()).filter((region) => names.of(region));
const widespread = ["ar", "de", "en", "es", "fr", "it", "pt", "ru", "zh"];
const regional = widespread.flatMap((language) => regions.map((each) => `${language}-${each}`));
const formats = {};
for (const tag of Intl.NumberFormat.supportedLocalesOf([...codes, ...regional, ...tags])) {
  const format = new Intl.NumberFormat(tag);
  if (format.resolvedOptions().locale === tag) formats[tag] = numbers.map(format.format);
}
delete formats.ars; // It is ICU's own alias of ar-SA, and CLDR has no number format for it.
console.log(JSON.stringify({ cldr: process.versions.cldr, plurals, formats }));
