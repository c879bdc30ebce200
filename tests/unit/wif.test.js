import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { formatWif, isWarpUp, parseWif, toDraft } from "../../dist/index.js";
import { anyDraft, randomDraft, times, toWif } from "../support/drafts.js";

const FOLDER = "../shared/wif";
const rowsOf = (draft) =>
  times(draft.picks, (pick) => times(draft.ends, (end) => +isWarpUp(draft, end, pick)).join(""));

const TWILL = `[WIF]
Version=1.1
[TEXT]
Title=Sergé; écru
[WEAVING]
Shafts=4
Treadles=4
Rising Shed=true
[COLOR PALETTE]
Range=0,255
[COLOR TABLE]
1=255,0,51
2=0,0,255
[WARP]
Threads=4
Color=1
Units=Centimeters
Spacing=0.254
[WEFT]
Threads=3
Color=2
[WEFT COLORS]
2=1
[THREADING]
1=1
2=2
3=3
4=4
[TIEUP]
1=1,2
2=2,3
3=3,4
[TREADLING]
1=1
2=2
3=3
`;

const gist = (draft) => ({ rows: rowsOf(draft), warp: draft.warp, weft: draft.weft });
const GIST = {
  rows: ["1100", "0110", "0011"],
  warp: { colors: times(4, () => "#ff0033"), spacing: 0.00254 },
  weft: { colors: ["#0000ff", "#ff0033", "#0000ff"] },
};

/** The twill with some replacements, each of which must match. */
function edited(...edits) {
  return edits.reduce((text, [from, to]) => {
    expect(text).toMatch(from);
    return text.replace(from, to);
  }, TWILL);
}

(existsSync(FOLDER) ? test : test.skip)("real files give their drawdown, colors and spacing", () => {
  const files = Object.entries(JSON.parse(readFileSync(`${FOLDER}/expected.json`, "utf8")));
  expect(files.length).toBeGreaterThan(20);
  for (const [file, expected] of files) {
    const draft = parseWif(readFileSync(`${FOLDER}/${file}`, "utf8"));
    const { ends, picks, shafts, risingShed } = draft;
    const drawdownSha256 = createHash("sha256").update(rowsOf(draft).join("\n")).digest("hex");
    expect({ file, ...expected }).toMatchObject({ file, ends, picks, shafts, risingShed, drawdownSha256 });
    expect("liftplan" in draft).toBe(expected.usesLiftplan);
    for (const set of ["warp", "weft"]) {
      const { colors, spacing, spacings } = draft[set];
      expect(colors.slice(0, 8)).toEqual(expected[`${set}Colors`]);
      expect(spacing).toBe(expected[`${set}SpacingMetres`]);
      expect(spacings?.slice(0, 8)).toEqual(expected[`${set}ThreadSpacingsMetres`]);
    }
    expect(toDraft(draft)).toEqual(draft);
  }
});

test("a draft is plain JSON, and keeps its title whole", () => {
  const draft = parseWif(TWILL);
  expect(JSON.parse(JSON.stringify(draft))).toEqual(draft);
  expect(draft).toMatchObject({ title: "Sergé; écru", ends: 4, picks: 3, shafts: 4, treadles: 4, risingShed: true });
  expect(gist(draft)).toEqual(GIST);
});

test.each([
  ["CRLF", [/\n/g, "\r\n"]],
  ["CR", [/\n/g, "\r"]],
  ["CRLF converted twice", [/\n/g, "\r\r\n"]],
  ["a byte-order mark", [/^/, "\ufeff"]],
  ["Control-Z at the end", [/\n$/, "\x1a\0\0"]],
  ["lower case", [/[^]+/, (text) => text.toLowerCase()]],
  ["upper case", [/[^]+/, (text) => text.toUpperCase()]],
  ["spaces everywhere", [/[=,[\]]/g, " $&\t"]],
  ["comments", [/^/, ";\n"], [/\n(\d.*)/g, "\n; 1=4\n$1 ; a=b"], ["[TIEUP]", "[TIEUP] ; 2/2"]],
  ["text before it, and a line with no =", [/^/, "From: a weaver\n"], ["[TIEUP]", "5\n[TIEUP]"]],
  ["no [WIF], [WEAVING] or counts", [/\[WIF][^]*(?=\[COLOR PAL)/, ""], [/Threads=.*/g, ""]],
  ["contents that deny a section", ["[TEXT]", "[CONTENTS]\nTIEUP=no\nLIFTPLAN=yes\n[TEXT]"]],
  ["a vendor's section with its own units", ["[WEFT]", "[PRIVATE X WARP]\nUnits=Inches\nThreads=99999\n[WEFT]"]],
  ["other spellings", ["TIEUP", "Tie-up"], [/COLOR/gi, "Colour"], ["Centimeters", "cm"]],
  ["inches", ["Centimeters", "Inches "], ["0.254", ".1"]],
  ["decipoints", ["Centimeters", "Decipoints"], ["0.254", "72"]],
  ["a decimal comma", ["0.254", "0,254"]],
  ["an exponent", ["0.254", "2.54E-01"]],
  ["a range to 65535", [/255/g, "65535"], [",51", ",13107"]],
  ["a range from 100", ["0,255", "100,200"], ["255,0,51", "200,100,120"], ["0,0,255", "100,100,200"]],
  ["no range", ["Range=0,255", ""]],
  ["colors with their channels", ["Color=1", "Color=1,255,0,51"], ["Color=2", "Color=9,0,0,255"]],
  ["a color that is not in the table", ["2=1\n", "2=1\n1=0\n3=77\n"]],
  ["zeros, doubles and stray commas", ["1=1,2", "1=0,2,1,1,"], ["2=2,3", "2=2 3"]],
  ["empty values and sections", ["Shed=true", "Shed="], ["[TIEUP]", "[LIFTPLAN]\n1=\n2=0\n[WARP SPACING]\n[TIEUP]"]],
  ["a key past the last thread", ["4=4", "4=4\n5=1\n99999999=2"]],
  ["a section in two parts, out of order", ["2=2\n3=3\n4=4", "4=4"], [/$/, "[THREADING]\n3=3\n2=2"]],
  ["threads counted from 0", ["1=1\n2=2\n3=3\n4=4", "0=1\n1=2\n2=3\n3=4"]],
  ["a liftplan, which wins", ["[TIEUP]\n", "[TIEUP]\n1=4\n[LIFTPLAN]\n"]],
  ["a sinking shed", ["=true", "=No"], ["1=1,2\n2=2,3\n3=3,4", "1=3,4\n2=1,4\n3=1,2"]],
  ["ends on two shafts", ["2=2\n3=3\n4=4", "2=1,5\n3=3\n4=4"], ["2=2,3", "2=5,3"]],
  ["several treadles a pick", ["1=1,2", "1=1\n4=2"], ["[TREADLING]\n1=1", "[TREADLING]\n1=1,4"]],
])("%s: the same draft", (_, ...edits) => {
  expect(gist(parseWif(edited(...edits)))).toEqual(GIST);
});

test("a file with no colors, or no units, gives none", () => {
  const { warp } = parseWif(edited([/\[COLOR PAL[^]*(?=\[WARP])/, ""], [/Units.*/, ""]));
  expect(warp).toEqual({ colors: [null, null, null, null] });
});

test.each([
  [/the file is empty/, [/[^]+/, " \n"]],
  [/not a weaving draft/, [/[^]+/, "<!doctype html><p>[1]</p>"]],
  [/saved as UTF-16/, [/[^]+/, (text) => Buffer.from(text, "utf16le").toString()]],
  [/\[THREADING] is missing/, ["[THREADING]", "[THREADINGS]"]],
  [/\[TIEUP] is missing/, ["[TIEUP]", "[NOTES]"]],
  [/both \[TREADLING] and \[LIFTPLAN] are missing/, [/\[TREADLING][^]*/, ""]],
  [/\[TREADLING] uses no treadle that \[TIEUP] ties/, [/\[TREADLING][^]*/, "[TREADLING]\n1=9"]],
  [/line 28: in \[THREADING], 4 is "four"; it must be/, ["4=4", "4=four"]],
  [/line 28: in \[THREADING], 4 is "1.5"/, ["4=4", "4=1.5"], [/\n/g, "\r\n"]],
  [/line 28: in \[THREADING], 4-8 is "4"; its key must be/, ["4=4", "4-8=4"]],
  [/line 8: in \[WEAVING], Rising Shed is "maybe"; it must be true or false/, ["=true", "=maybe"]],
  [/line 17: in \[WARP], Units is "ells"; it must be Decipoints/, ["Centimeters", "ells"]],
  [/line 18: in \[WARP], Spacing is "-1"/, ["0.254", "-1"]],
  [/line 10: in \[COLOR PALETTE], Range is "5,5"/, ["0,255", "5,5"]],
  [/line 12: in \[COLOR TABLE], 1 is "999,0,51"; .* from 0 to 255/, ["255,0,51", "999,0,51"]],
  [/line 12: in \[COLOR TABLE], 1 is "255,0"/, ["255,0,51", "255,0"]],
  [/line 15: in \[WARP], Threads is "2000000000"; the limit is 10000/, ["Threads=4", "Threads=2000000000"]],
  [/line 6: in \[WEAVING], Shafts is "257"; the limit is 256/, ["Shafts=4", "Shafts=257"]],
  [/line 28: .* the limit is 256 shafts/, ["4=4", "4=257"]],
  [/line 28: .* the limit is 10000 ends/, ["Threads=4", ""], ["4=4", "4000000000=4"]],
  [/line 32: .* the limit is 10000 treadles/, ["3=3,4", "3000000000=3,4"]],
  [/the limit is 16 MB/, [/$/, " ".repeat(2 ** 24)]],
])("refuses with %s", (message, ...edits) => {
  const text = edited(...edits);
  expect(() => parseWif(text)).toThrow(message);
});

test("what is no text, no draft or no crossing is refused", () => {
  expect(() => parseWif(new Uint8Array(4))).toThrow("the text is an object; it must be a string");
  expect(() => isWarpUp(null, 0, 0)).toThrow("isWarpUp: weave is null; it must be one of plain");
  expect(() => isWarpUp(parseWif(TWILL), 4, 0)).toThrow("end is 4; it must be a whole number from 0 to 3");
  expect(() => isWarpUp(parseWif(TWILL), 0, 0.5)).toThrow("pick is 0.5");
});

test("any draft comes back from its file", () => {
  fc.assert(
    fc.property(anyDraft, (draft) => expect(parseWif(toWif(draft))).toEqual(draft)),
    { seed: 1, numRuns: 150 },
  );
});

test("a damaged file gives a draft that the cloth takes, or an error that says it is the file's", () => {
  const damage = fc.tuple(fc.nat(TWILL.length), fc.nat(12), fc.stringMatching(/^[-\d,.=;[\]\n e]{0,6}$/));
  const check = (damages) => {
    const text = damages.reduce((whole, [at, cut, put]) => whole.slice(0, at) + put + whole.slice(at + cut), TWILL);
    let draft;
    try {
      draft = parseWif(text);
    } catch (error) {
      return expect(error.message).toMatch(/^WIF/);
    }
    expect(toDraft(draft)).toEqual(draft);
  };
  fc.assert(fc.property(fc.array(damage, { maxLength: 3 }), check), { seed: 1, numRuns: 1000 });
});

test("a draft at the limits is read", () => {
  const draft = { ...randomDraft(10_000, 10_000, 8), threading: times(10_000, (end) => [1 + (end % 256)]) };
  expect(JSON.stringify(parseWif(toWif(draft)).threading)).toBe(JSON.stringify(draft.threading));
});

describe("formatWif", () => {
  test("any draft that was read comes back the same", () => {
    fc.assert(
      fc.property(anyDraft, (draft) => {
        const read = { ...parseWif(toWif(draft)), shafts: 12, treadles: 9, title: "Gåsöga; =[2]" };
        expect(parseWif(formatWif(read))).toEqual(read);
      }),
      { seed: 3, numRuns: 60 },
    );
  });

  (existsSync(FOLDER) ? test : test.skip)("so does every shared file", () => {
    const names = readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith(".wif"));
    expect(names.length).toBeGreaterThan(20);
    for (const name of names) {
      const draft = parseWif(readFileSync(`${FOLDER}/${name}`, "utf8"));
      expect([name, parseWif(formatWif(draft))]).toEqual([name, draft]);
    }
  });

  test("it takes any weave, declares its loom, keeps a title on its line, and refuses a bad draft", () => {
    const text = formatWif({ ...toDraft("satin"), shafts: undefined, title: "one\n[WARP]\nThreads=1" });
    expect(text).toMatch(/^\[WIF\]\r\nVersion=1.1.*\[CONTENTS\].*THREADING=true.*Shafts=5/s);
    expect(rowsOf(parseWif(text))).toEqual(rowsOf(toDraft("satin")));
    expect(parseWif(text).title).toBe("one [WARP] Threads=1");
    expect(() => formatWif({ ends: 0 })).toThrow("ends is 0");
  });
});
