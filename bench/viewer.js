// Usage: node bench/viewer.js, after building the targets bench_froxels and bench_froxels_wasm.
// Times the live renderer's parts, and weighs the viewer. It exits with 1 if a target is missed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { folder, launch, lumenplan, root } from "../tests/web/support.js";

// In milliseconds: a published figure for the same table in JavaScript.
const PUBLISHED_BINNING = 2.6;

const flat = join(process.env.CASES ?? join(root, "../shared/cases"), "lux/flat-bulbs.plan.json");
const browser = await launch();

function judge(what, figure, unit, met, target) {
    console.log(
        `  => ${what}: ${figure.toPrecision(3)}${unit} (target: ${target}${unit}) ${met(figure, target) ? "met" : "MISSED"}`,
    );
    if (!met(figure, target)) process.exitCode = 1;
}
const [atLeast, atMost] = [(a, b) => a >= b, (a, b) => a <= b];

async function bin() {
    const page = await browser.newPage();
    const [message] = await Promise.all([
        page.waitForEvent("console"),
        page.addScriptTag({ path: join(root, "build/bench/bench_froxels.js") }),
    ]);
    const [native, wasm] = [execFileSync(join(root, "build/bench/bench_froxels")), message.text()].map(Number);
    console.log(`Binning 256 lights: ${native} ms natively, and ${wasm} ms in WebAssembly`);
    judge("natively", PUBLISHED_BINNING / native, "x", atLeast, 20);
    judge("in WebAssembly", PUBLISHED_BINNING / wasm, "x", atLeast, 5);
}

function weigh() {
    const start = performance.now();
    lumenplan("view", flat, "-o", "flat.html", "--latitude", "52.37", "--longitude", "4.9");
    console.log(`The flat's viewer, by day and night, takes ${((performance.now() - start) / 1000).toFixed(1)} s`);
    const size = (path) => gzipSync(readFileSync(path)).length / 1000;
    judge(
        "its code",
        size(join(root, "build/wasm/viewer.js")) + size(join(root, "web/viewer/page.html")),
        " KB",
        atMost,
        400,
    );
    judge("all of it", size(join(folder, "flat.html")), " KB", atMost, 3000);
}

// The median, once the shaders are compiled and the shadows drawn. Reading a pixel waits for the frame.
const timeFrames = (page) =>
    page.evaluate(() => {
        const gl = document.querySelector("canvas").getContext("webgl2");
        const times = Array.from({ length: 7 }, () => {
            const start = performance.now();
            while (globalThis.frame());
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            return performance.now() - start;
        });
        return times.sort((a, b) => a - b)[3];
    });

async function race() {
    const panels = Array.from({ length: 32 }, (_, i) => ({
        id: `panel-${i}`,
        kind: "rect",
        position: [0.7 + 1.5 * (i % 8), 2.55, -1.1 - 2.25 * Math.floor(i / 8)],
        right: [1, 0, 0],
        up: [0, 0, 1],
        half_width: 0.3,
        half_height: 0.3,
        lumens: 1500,
    }));
    const view = { position: [0.5, 1.6, -8], target: [7, 1, -4.5], fieldOfView: 85, width: 640, height: 360 };
    const theirs = await browser.newPage();
    lumenplan("bake", flat, "-o", "flat.glb", "--texel", "0.3", "--error", "0.2");
    await theirs.addScriptTag({
        content: buildSync({ entryPoints: [join(root, "bench/three_panels.js")], bundle: true, write: false })
            .outputFiles[0].text,
    });
    await theirs.evaluate(
        (all) => globalThis.load(...all),
        [readFileSync(join(folder, "flat.glb"), "base64"), panels, view],
    );
    const peer = await timeFrames(theirs);
    console.log(`A frame of 32 rectangles in three.js: ${peer.toFixed(0)} ms`);

    const page = await browser.newPage();
    await page.goto(`${pathToFileURL(join(folder, "flat.html"))}#plain`);
    await page.waitForSelector('#picture[aria-busy="false"]');
    for (const shadows of [false, true]) {
        await page.evaluate(
            ([panels, view, shadows]) => {
                const { core } = globalThis.viewer;
                for (const panel of panels) core.edit("lights", { ...panel, casts_shadow: shadows });
                globalThis.frame = () => core.draw({ ...view, falseColor: false, daylight: false }, 0, 0);
            },
            [panels, view, shadows],
        );
        const ours = await timeFrames(page);
        console.log(
            `In the viewer, ${shadows ? "with shadow maps" : "stopped by walls alone"}: ${ours.toFixed(0)} ms`,
        );
        judge("three.js's time over ours", peer / ours, "x", atLeast, 2);
    }
}

await bin();
weigh();
await race();
await browser.close();
