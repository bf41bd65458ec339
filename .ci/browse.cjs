// Opens reports in a browser, moves the slider, and fails on any error or request.
// Usage: browse.cjs LBEXPLORE CHROMIUM
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [program, executablePath] = process.argv.slice(2).map((name) => path.resolve(name));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "report-"));
const MARKUP = "</script><img src=x onerror=alert(1)>";

/** Runs the command, and gives its result and the address of its report. */
function compute(name, line, ...more) {
  execFileSync(program, [...line.split(" "), ...more, "--out", name, "--quiet"], { cwd: folder });
  const result = JSON.parse(fs.readFileSync(path.join(folder, name, "result.json"), "utf8"));
  return { result, address: pathToFileURL(path.join(folder, name, "report.html")).href };
}

async function visit(browser, address, options, check) {
  const page = await browser.newPage({ viewport: { width: 375, height: 700 }, ...options });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() !== address && faults.push(`asked for ${request.url()}`));
  await page.goto(address);
  await check(page);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  assert.ok(overflow <= 0, "the page is wider than a phone");
  assert.deepEqual(faults, []);
  await page.close();
}

/** In the page: the points that are ringed, and those whose label the shading contradicts. */
function drawn() {
  const shapes = (id) => document.getElementById(id).getAttribute("d").split("M").slice(1);
  const isShaded = (x, y) => document.getElementById("regions").isPointInFill(new DOMPoint(x, y));
  const numbers = (shape) => shape.match(/-?[\d.]+/g).map(Number);
  const discs = shapes("positive").map(numbers).filter(([x, y, r]) => !isShaded(x + r, y));
  const triangles = shapes("negative").map(numbers).filter(([x, y, dx]) => isShaded(x, y + (1.3 * dx) / 1.2));
  return { ringed: shapes("wrong").length, contradicted: discs.length + triangles.length };
}

/** At each position of the slider, the picture has the errors that the result states. */
async function slideThrough(page, { results }) {
  for (const place of results[0].samples.keys()) {
    await page.selectOption("#target", { index: place });
    await page.press("#units", "Home");
    for (const { n, samples } of results) {
      const { upper } = samples[place];
      assert.equal(await page.textContent("#n"), `n = ${n}`);
      assert.match(await page.textContent("#verdict"), new RegExp(`misses ${upper} of`));
      assert.deepEqual(await page.evaluate(drawn), { ringed: upper, contradicted: upper });
      await page.press("#units", "ArrowRight");
    }
  }
}

async function main() {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] });
  try {
    for (const readout of ["plain", "bias", "any"]) {
      const { result, address } = compute(readout, `--d 2 --m 24 --n 1..4 --samples 2 --until 0 --readout ${readout}`);
      await visit(browser, address, {}, async (page) => {
        await slideThrough(page, result);
        assert.match(await page.textContent("#verdict"), /misses 0 of 24 points. No fewer units/);
      });
    }

    const rows = ["-0.5,1/3,0", "-0.5,2e30,1", "0.25,1/3,1", "0.25,2e30,0", "0.25,1/3,1"];
    fs.writeFileSync(path.join(folder, "table.csv"), [`x${MARKUP},y,${MARKUP}`, ...rows].join("\n"));
    const { result, address } = compute("table", "fit --points table.csv --n 1,2 --label", MARKUP);
    await visit(browser, address, {}, async (page) => {
      await slideThrough(page, result);
      assert.equal(await page.textContent("#target"), MARKUP);
      assert.equal(await page.locator("img").count(), 0);
    });
    await visit(browser, address, { javaScriptEnabled: false }, async (page) => {
      assert.ok(await page.isHidden("#explorer"));
      assert.ok(await page.isVisible("figure svg"));
    });
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
  console.log("The reports open with no error, and the explorer shows each network's errors.");
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
