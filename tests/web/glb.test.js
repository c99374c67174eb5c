// What "bake -o X.glb" writes: to Khronos's validator, and as three.js shows it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { buildSync } from "esbuild";
import validator from "gltf-validator";
import { folder, launch, lumenplan, openPage, root } from "./support.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const save = (name, value) =>
    writeFileSync(join(folder, name), typeof value === "string" ? value : JSON.stringify(value));

async function bake(building, name, ...more) {
    lumenplan("bake", building, "-o", `${name}.glb`, "--error", "0.06", ...more);
    const bytes = readFileSync(join(folder, `${name}.glb`));
    const { issues } = await validator.validateBytes(new Uint8Array(bytes));
    assert.deepEqual(
        issues.messages.filter((message) => message.severity < 2),
        [],
    );
    const size = bytes.readUInt32LE(12);
    const json = JSON.parse(bytes.subarray(20, 20 + size));
    const floats = (index) => {
        const view = json.bufferViews[json.accessors[index].bufferView];
        return Array.from({ length: view.byteLength / 4 }, (_, i) =>
            bytes.readFloatLE(28 + size + view.byteOffset + 4 * i),
        );
    };
    const { page, errors } = await openPage(browser, { viewport: { width: 640, height: 400 } });
    const script = buildSync({ entryPoints: [join(root, "tests/web/three_page.js")], bundle: true, write: false });
    await page.addScriptTag({ content: script.outputFiles[0].text });
    await page.evaluate((text) => globalThis.load(text), bytes.toString("base64"));
    const look = (from, to) => page.evaluate((places) => globalThis.look(...places), [from, to]);
    return { json, floats, page, errors, look };
}

// At an exposure of 0, 100 cd/m2 is white.
async function checkSpot({ look, errors }, building, albedo, place, normal, exposure = 0) {
    save("spot.txt", [...place, ...normal].join(" "));
    const [head, row] = lumenplan("lux", building, "--sensors", "spot.txt", "--error", "0.005")
        .split("\n")
        .map((line) => line.split(","));
    const expected = ((albedo * row[head.indexOf("lux")]) / (100 * Math.PI)) * 2 ** exposure;
    const shown = await look(
        place.map((x, k) => x + 0.4 * normal[k] + 0.01 * k),
        place,
    );
    assert.ok(
        expected > 0.01 && Math.abs(shown / expected - 1) < 0.1,
        `at ${place}: ${shown} is shown for ${expected}`,
    );
    assert.deepEqual(errors, []);
}

test("a plan looks as lux says, by its emission and as a light map", async () => {
    const flat = join(root, "tests/data/flat-bulbs.plan.json");
    const baked = await bake(flat, "flat", "--exposure", "3", "--texel", "0.1", "--layers", "layers");
    await checkSpot(baked, flat, 0.2, [4, 0, -2], [0, 1, 0], 3);
    await baked.page.evaluate(() => globalThis.useLightMaps());
    await checkSpot(baked, flat, 0.5, [7, 1.5, -2], [-1, 0, 0], 3);
    await baked.look([0.5, 1.6, -8], [7, 1, -4.5]);
    await baked.page.screenshot({ path: join(folder, "flat.png") });
    const manifest = JSON.parse(readFileSync(join(folder, "layers/manifest.json")));
    assert.deepEqual(
        manifest.layers.map((layer) => layer.files[0]),
        [1, 2, 3, 4, 5, 6, 7].map((n) => `bulb-${n}.hdr`),
    );
    assert.match(
        readFileSync(join(folder, "layers/bulb-7.hdr"), "latin1"),
        new RegExp(`-Y ${manifest.lightmaps[0].height} \\+X ${manifest.lightmaps[0].width}`),
    );
});

// One square, facing +y, that is a floor, a mirrored ceiling, and a screen standing on the floor.
function saveModel(name, secondUvs) {
    const data = new Float32Array([
        0,
        0,
        0,
        0,
        0,
        1,
        1,
        0,
        1,
        1,
        0,
        0,
        ...[0, 1, 2, 3].flatMap(() => [0, 1, 0]),
        ...(secondUvs ?? [0, 0, 0, 1, 1, 1, 1, 0]),
    ]);
    writeFileSync(
        join(folder, `${name} data.bin`),
        Buffer.concat([Buffer.from(data.buffer), Buffer.from([0, 1, 2, 0, 2, 3])]),
    );
    const four = (byteOffset, type) => ({ bufferView: 0, byteOffset, componentType: 5126, count: 4, type });
    const attributes = { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2, ...(secondUvs ? { TEXCOORD_1: 2 } : {}) };
    save(`${name}.gltf`, {
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [
            { name: "house", children: [1, 2, 3], extras: { kept: true } },
            { name: "floor", mesh: 0, scale: [4, 1, 3] },
            { name: "ceiling", mesh: 0, scale: [4, -1, 3], translation: [0, 2.5, 0] },
            {
                name: "screen",
                mesh: 0,
                scale: [2, 1, 3],
                translation: [2.5, 0, 0],
                rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
            },
        ],
        meshes: [{ primitives: [{ attributes, indices: 3, material: 0 }] }],
        materials: [
            {
                name: "plaster",
                doubleSided: true,
                pbrMetallicRoughness: { baseColorFactor: [0.6, 0.6, 0.6, 1], roughnessFactor: 0.7 },
            },
        ],
        accessors: [
            { ...four(0, "VEC3"), min: [0, 0, 0], max: [1, 0, 1] },
            four(48, "VEC3"),
            { ...four(0, "VEC2"), bufferView: 2 },
            { bufferView: 1, componentType: 5121, count: 6, type: "SCALAR" },
        ],
        bufferViews: [
            { buffer: 0, byteLength: 96, byteStride: 12, target: 34962 },
            { buffer: 0, byteOffset: 128, byteLength: 6, target: 34963 },
            { buffer: 0, byteOffset: 96, byteLength: 32, target: 34962 },
        ],
        buffers: [{ uri: `${name}%20data.bin`, byteLength: 134 }],
    });
    save(`${name}.json`, {
        lumenplan: 1,
        meshes: [{ id: "m", file: `${name}.gltf`, position: [10, 0, 0] }],
        lights: [{ id: "lamp", position: [11.5, 1.8, 1.5], lumens: 6000 }],
    });
    return `${name}.json`;
}

for (const [name, uvs, set] of [
    ["plain", null, 1],
    ["own", [0.1, 0.9, 0.9, 0.9, 0.9, 0.1, 0.1, 0.1], 1],
    ["tiled", [0, 0, 0, 5, 5, 5, 5, 0], 2],
]) {
    test(`a glTF keeps its nodes, its materials and its UVs: ${name}`, async () => {
        const building = saveModel(name, uvs);
        const baked = await bake(building, name, "--exposure", "0");
        const { json } = baked;
        assert.deepEqual(
            json.nodes.map((node) => node.name),
            ["house", "floor", "ceiling", "screen", "placement"],
        );
        assert.deepEqual(json.nodes[0], { name: "house", children: [1, 2, 3], extras: { kept: true } });
        for (const material of json.materials) {
            assert.equal(material.name, "plaster");
            assert.equal(material.pbrMetallicRoughness.roughnessFactor, 0.7);
            assert.equal(material.emissiveTexture.texCoord, set);
        }
        if (name === "own")
            assert.deepEqual(
                baked.floats(json.meshes[0].primitives[0].attributes.TEXCOORD_1),
                uvs.map(Math.fround),
            );
        await checkSpot(baked, building, 0.6, [10.7, 0, 2.4], [0, 1, 0]);
        await checkSpot(baked, building, 0.6, [11.1, 2.5, 0.6], [0, -1, 0]);
        await checkSpot(baked, building, 0.6, [12.5, 1.2, 1], [-1, 0, 0]);
        await baked.look([9, 1.5, 5], [12, 1, 1.5]);
        await baked.page.screenshot({ path: join(folder, `${name}.png`) });
    });
}
