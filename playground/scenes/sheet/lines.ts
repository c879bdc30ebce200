const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const LETTERS = new Intl.Segmenter();
/** No line starts with one of the first, or ends with one of the second. */
const CLOSES = /^[\s\p{Pe}\p{Pf}\p{Po}\p{Pd}ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々]/u;
const OPENS = /[\p{Ps}\p{Pi}]$/u;

/** The pieces between which a line may break. The dictionary finds them where there are no spaces, as in Japanese. */
function piecesOf(paragraph: string): string[] {
  const pieces: string[] = [];
  for (const { segment } of WORDS.segment(paragraph)) {
    const last = pieces.length - 1;
    if (last >= 0 && (CLOSES.test(segment) || OPENS.test(pieces[last]))) pieces[last] += segment;
    else pieces.push(segment);
  }
  return pieces;
}

/** Breaks text into lines that fit. A word that is too long for any is broken between its letters. */
export function wrap(text: string, fits: (line: string) => boolean): string[] {
  return text.split(/\r\n?|\n/).flatMap((paragraph) => {
    const lines = [""];
    const pieces = piecesOf(paragraph).flatMap((piece) =>
      fits(piece.trimEnd()) ? piece : Array.from(LETTERS.segment(piece), ({ segment }) => segment),
    );
    for (const piece of pieces) {
      const last = lines.length - 1;
      if (lines[last] === "" || fits((lines[last] + piece).trimEnd())) lines[last] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trimEnd());
  });
}
