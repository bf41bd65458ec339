// Shows one target in the plane with its best network of n units. Every sign is exact, so the
// errors that are ringed are counted here, from the network, and not taken from the result.
"use strict";

/** @typedef {[bigint, bigint]} Fraction A numerator, and a positive denominator. */
/** @typedef {[number, number]} Place In the picture, whose sides are SIZE long. */
/** @typedef {{w?: string, v: string[], b: string}} Unit */
/** @typedef {{units: Unit[], bias?: string, positive?: string[]}} Network */
/** @typedef {{n: number | null, lower: number, upper: number, network: Network}} Step */
/** @typedef {{name: string, labels: string, steps: Step[]}} Target */
/** @typedef {{points: string[][], targets: Target[]}} Scene */
/** @typedef {{corners: Place[], pattern: string}} Cell */

const SIZE = 600;
const MARGIN = 24;

/** @param {string} text An integer, a decimal or p/q. @returns {Fraction} */
function fraction(text) {
  const [above, below = "1"] = text.split("/");
  const [whole, decimals = ""] = above.split(".");
  return [BigInt(whole + decimals), BigInt(below) * 10n ** BigInt(decimals.length)];
}

/** @type {(a: Fraction, b: Fraction) => Fraction} */
const plus = ([a, b], [c, d]) => (b === d ? [a + c, b] : [a * d + c * b, b * d]);
/** @type {(a: Fraction, b: Fraction) => Fraction} */
const minus = (a, [c, d]) => plus(a, [-c, d]);
/** @type {(a: Fraction, b: Fraction) => Fraction} */
const times = ([a, b], [c, d]) => [a * c, b * d];
/** @type {(a: Fraction, b: Fraction) => Fraction} */
const greater = (a, b) => (minus(a, b)[0] < 0n ? b : a);
/** @type {(a: Fraction, b: Fraction) => Fraction} */
const lesser = (a, b) => (minus(a, b)[0] < 0n ? a : b);
/** @type {(a: Fraction, b: Fraction) => number} The quotient, for a positive divisor. */
const ratio = ([a, b], [c, d]) => Number((a * d * 10n ** 12n) / (b * c)) / 1e12;

/** @param {Fraction[]} values @returns {{middle: Fraction, width: Fraction}} */
function extent(values) {
  const [low, high] = [values.reduce(lesser), values.reduce(greater)];
  const width = minus(high, low);
  return { middle: times(plus(low, high), [1n, 2n]), width: width[0] > 0n ? width : [1n, 1n] };
}

/** @param {Unit} unit @returns {(point: Fraction[]) => Fraction} v · x + b */
function affine(unit) {
  const [v, b] = [unit.v.map(fraction), fraction(unit.b)];
  return ([x, y]) => plus(plus(times(v[0], x), times(v[1], y)), b);
}

/**
 * The network's output, 1 or 0, from a 1 or a 0 for each unit. A sum of 0 counts as +1.
 * @param {Network} network @returns {(pattern: string) => string}
 */
function readout({ units, bias = "0", positive }) {
  if (positive) {
    const patterns = new Set(positive);
    return (pattern) => (patterns.has(pattern) ? "1" : "0");
  }
  const weights = units.map((unit) => fraction(unit.w ?? "0"));
  return (pattern) => {
    const sum = weights.reduce((total, w, i) => (pattern[i] === "1" ? plus : minus)(total, w), fraction(bias));
    return sum[0] >= 0n ? "1" : "0";
  };
}

/**
 * The parts of a convex polygon below and above a line, and where the line crosses its border.
 * @param {Place[]} corners @param {(place: Place) => number} height
 */
function split(corners, height) {
  /** @type {Place[][]} */
  const [below, above, crossings] = [[], [], []];
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const [start, end] = [height(from), height(to)];
    (start >= 0 ? above : below).push(from);
    if (start >= 0 !== end >= 0) {
      const share = start / (start - end);
      for (const list of [below, above, crossings]) {
        list.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
      }
    }
  });
  return { below, above, crossings };
}

/** @param {Place[]} frame @param {((place: Place) => number)[]} heights @returns {Cell[]} */
function cellsOf(frame, heights) {
  let cells = [{ corners: frame, pattern: "" }];
  for (const height of heights) {
    cells = cells.flatMap(({ corners, pattern }) => {
      const { below, above } = split(corners, height);
      const halves = [below, above].map((half, side) => ({ corners: half, pattern: pattern + side }));
      return halves.filter((half) => half.corners.length > 2);
    });
  }
  return cells;
}

/** @type {(corners: Place[]) => string} */
const outline = (corners) => (corners.length > 0 ? `M${corners.join("L")}Z` : "");
/** @type {(place: Place, r: number) => string} */
const disc = ([x, y], r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
/** @type {(place: Place, r: number) => string} */
const triangle = ([x, y], r) => `M${x},${y - 1.3 * r}l${1.2 * r},${2.1 * r}h${-2.4 * r}Z`;
/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Step} step @param {number} errors @param {number} m */
function verdict({ n, lower, upper, network }, errors, m) {
  const found = `This network of ${plural(network.units.length, "unit")} misses ${errors} of ${m} points.`;
  if (n === null) {
    const least = lower === upper ? "No fewer units can" : `It takes at least ${plural(lower, "unit")} to`;
    return `${found} ${least} stay within the errors allowed.`;
  }
  if (errors !== upper) return `${found} The result says ${upper}, so it is damaged.`;
  if (errors === 0) return found;
  const others = `network of at most ${plural(n, "unit")}`;
  return lower === upper ? `${found} No ${others} does better.` : `${found} Every ${others} misses at least ${lower}.`;
}

/** @template {Element} T @param {string} id @param {new () => T} type @returns {T} */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the report has no ${id}`);
  return found;
}

function explore() {
  /** @type {Scene} */
  const scene = JSON.parse(element("scene", HTMLScriptElement).text);
  const [choice, slider] = [element("target", HTMLSelectElement), element("units", HTMLInputElement)];
  const points = scene.points.map((point) => point.map(fraction));
  const axes = [0, 1].map((axis) => extent(points.map((point) => point[axis])));
  // The picture's y runs downwards.
  const [half, scales] = [SIZE / 2, [SIZE - 2 * MARGIN, 2 * MARGIN - SIZE]];
  /** @type {(point: Fraction[], axis: number) => number} */
  const along = (point, axis) => half + scales[axis] * ratio(minus(point[axis], axes[axis].middle), axes[axis].width);
  /** @type {Place[]} */
  const places = points.map((point) => [along(point, 0), along(point, 1)]);
  const radius = Math.max(2, Math.min(7, 60 / Math.sqrt(points.length)));
  /** @type {Place[]} */
  const frame = [[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE]];

  /** A unit's v · x + b in the picture, scaled so that floats can hold it. @param {Unit} unit */
  function heightOf(unit) {
    const slopes = axes.map(({ width }, axis) => times(fraction(unit.v[axis]), width));
    const terms = [...slopes, affine(unit)(axes.map(({ middle }) => middle))];
    const largest = terms.map((term) => greater(term, [-term[0], term[1]])).reduce(greater);
    const [a, b, c] = terms.map((term) => (largest[0] > 0n ? ratio(term, largest) : 0));
    return (/** @type {Place} */ [x, y]) => (a * (x - half)) / scales[0] + (b * (y - half)) / scales[1] + c;
  }

  /** @param {string} id @param {string[]} shapes */
  const draw = (id, shapes) => element(id, SVGPathElement).setAttribute("d", shapes.join(""));

  function show() {
    const { labels, steps } = scene.targets[choice.selectedIndex];
    slider.max = String(steps.length);
    slider.disabled = steps.length === 1;
    const step = steps[slider.valueAsNumber - 1];
    const { units } = step.network;
    const [output, forms, heights] = [readout(step.network), units.map(affine), units.map(heightOf)];
    const patterns = points.map((point) => forms.map((form) => (form(point)[0] >= 0n ? "1" : "0")).join(""));
    const wrong = places.filter((_, i) => output(patterns[i]) !== labels[i]);
    const positive = cellsOf(frame, heights).filter(({ pattern }) => output(pattern) === "1");

    draw("regions", positive.map(({ corners }) => outline(corners)));
    draw("lines", heights.map((height) => outline(split(frame, height).crossings)));
    draw("positive", places.filter((_, i) => labels[i] === "1").map((place) => disc(place, radius)));
    draw("negative", places.filter((_, i) => labels[i] === "0").map((place) => triangle(place, radius)));
    draw("wrong", wrong.map((place) => disc(place, 2 * radius)));
    const name = step.n === null ? "the least n" : `n = ${step.n}`;
    slider.setAttribute("aria-valuetext", name);
    element("n", HTMLElement).textContent = name;
    element("verdict", HTMLElement).textContent = verdict(step, wrong.length, points.length);
  }

  choice.append(...scene.targets.map(({ name }) => new Option(name)));
  slider.max = String(scene.targets[0].steps.length);
  slider.value = String(Math.min(3, Number(slider.max)));
  choice.addEventListener("input", show);
  slider.addEventListener("input", show);
  show();
  element("explorer", HTMLElement).hidden = false;
}

explore();
