// The viewer, used as a person would.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, launch, lumenplan, openPage, root } from "./support.js";

const browser = await launch();
after(() => browser.close());

// One room with a window to the south.
writeFileSync(
    join(folder, "room.json"),
    JSON.stringify({
        lumenplan: 1,
        title: "A room </title><script>",
        site: { latitude: 50, longitude: 0, timezone: "Europe/London" },
        levels: [
            {
                id: "ground",
                height: 2.5,
                rooms: [
                    {
                        id: "room",
                        outline: [
                            [0, 0],
                            [5, 0],
                            [5, 4],
                            [0, 4],
                        ],
                    },
                ],
                walls: [{ from: [0, 4.05], to: [5, 4.05], thickness: 0.1 }],
                openings: [{ kind: "window", at: [2.5, 4.05], width: 1.2, sill: 0.8, height: 1.4 }],
            },
        ],
        lights: [{ id: "lamp", position: [1, 2.2, 1] }],
    }),
);
lumenplan("view", "room.json", "-o", "room.html", "--texel", "0.2", "--error", "0.15");

async function open(name, options = {}, prepare = () => {}) {
    const { page, errors } = await openPage(browser, { viewport: { width: 720, height: 480 }, ...options });
    page.setDefaultTimeout(120_000);
    page.on("request", (request) => /^(blob|data|file):/.test(request.url()) || errors.push(request.url()));
    await page.addInitScript(prepare);
    await page.goto(`${pathToFileURL(join(folder, name))}#plain`);
    return { page, errors };
}

async function settle(page, picture) {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await page.waitForSelector('#picture[aria-busy="false"]');
    if (picture) await page.screenshot({ path: join(folder, `${picture}.png`) });
}

const balls = (page) => page.evaluate(() => globalThis.viewer.core.entries().balls ?? []);

// Over a grid of the picture: where it is, what is there, and its lux if that is the floor.
const survey = (page, step, withLux) =>
    page.evaluate(
        ([step, withLux]) => {
            const { core, canvas } = globalThis.viewer;
            const found = [];
            for (let y = 0; y < canvas.height; y += step)
                for (let x = 0; x < canvas.width; x += step) {
                    const { item, position, found: met } = core.pick(x, y);
                    const floor =
                        met &&
                        !item &&
                        Math.abs(position[1]) < 1e-3 &&
                        Math.abs(position[0] - 2.5) < 2.4 &&
                        Math.abs(position[2] - 2) < 1.9;
                    if (item || (floor && withLux))
                        found.push({
                            x: x + canvas.getBoundingClientRect().left,
                            y,
                            item,
                            position,
                            lux: withLux && core.lux(x, y),
                        });
                }
            return found;
        },
        [step, withLux],
    );

async function edit(page) {
    const spots = await survey(page, 2);
    const { x, y } = spots[Math.floor(spots.length / 2)];
    await page.mouse.click(x, y, { button: "right" });
    assert.deepEqual(await page.getByRole("menuitem").allTextContents(), ["Edit", "Remove"]);
}

test("a ball is added, edited, saved, loaded and removed", async () => {
    const { page, errors } = await open("room.html");
    const button = (name) => page.getByRole("button", { name, exact: true }).click();
    await settle(page, "viewer-night");
    assert.equal(await page.title(), "A room </title><script>");
    await page.getByLabel("lamp", { exact: true }).uncheck();
    await button("Add a ball");
    await settle(page, "viewer-ball");
    const [added] = await balls(page);
    assert.ok((await survey(page, 40, true)).some(({ lux }) => lux > 0.1));

    const change = async (radius) => {
        await edit(page);
        await page.getByRole("menuitem", { name: "Edit" }).click();
        await page.getByLabel("diffuse 3").fill("60");
        await page.getByRole("tab", { name: "Physics" }).click();
        await page.getByLabel("radius").fill(radius);
    };
    await change("0.3");
    await page.screenshot({ path: join(folder, "viewer-editor.png") });
    await button("Cancel");
    assert.deepEqual(await balls(page), [added]);
    await change("0");
    await button("Apply");
    assert.match(await page.getByRole("alert").textContent(), /radius/);
    assert.deepEqual(await balls(page), [added]);
    await page.getByLabel("radius").fill("0.2");
    await button("Apply");
    await settle(page);
    const [edited] = await balls(page);
    assert.deepEqual([edited.radius, edited.light.diffuse[2], edited.position[0]], [0.2, 60, added.position[0]]);

    const [download] = await Promise.all([page.waitForEvent("download"), button("Save scene")]);
    await download.saveAs(join(folder, "saved.json"));
    const saved = JSON.parse(readFileSync(join(folder, "saved.json"), "utf8"));
    assert.deepEqual([saved.balls.length, saved.lights.length, saved.lights[0].on], [1, 1, false]);
    assert.match(lumenplan("check", "saved.json"), /Ball ball-1 at/);
    await page.setInputFiles("#file", join(folder, "saved.json"));
    await page.getByText("Loaded saved.json.").waitFor();
    await settle(page);
    assert.deepEqual(
        (await balls(page)).map(({ id, radius, light }) => [id, radius, light]),
        [[edited.id, 0.2, edited.light]],
    );

    await edit(page);
    await page.getByRole("menuitem", { name: "Remove" }).click();
    await settle(page);
    assert.deepEqual(await balls(page), []);
    assert.ok((await survey(page, 40, true)).every(({ lux }) => lux === 0));
    assert.deepEqual(errors, []);
    await page.close();
});

test("the sun's patch follows the site's clock, and comes back with a lost context", async () => {
    const { page, errors } = await open("room.html", { timezoneId: "Asia/Tokyo" });
    const patch = async (minutes) => {
        await page.fill("#minutes", String(minutes));
        await settle(page, `viewer-${minutes}`);
        const sunny = (await survey(page, 12, true)).filter(({ lux }) => lux > 10_000);
        return sunny.reduce((sum, { position }) => sum + position[0], 0) / sunny.length;
    };
    await page.fill("#date", "2027-03-01");
    // The sun is 25 degrees up and 36 from south at both, so the patch is 1.9 m to one side.
    const [morning, afternoon] = [await patch(10 * 60), await patch(14 * 60 + 25)];
    assert.ok(morning < 1.4 && afternoon > 3.6, `${morning}, ${afternoon}`);

    await page.evaluate(async () => {
        const { canvas } = globalThis.viewer;
        const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const next = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
        await Promise.all([next("webglcontextlost"), loser.loseContext()]);
        await Promise.all([next("webglcontextrestored"), loser.restoreContext()]);
    });
    assert.equal(await patch(14 * 60 + 25), afternoon);
    assert.equal(await page.textContent("#notice"), "");
    assert.deepEqual(errors, []);
    await page.close();
});

test("with no WebGL2 there is a sentence and the lit plan", async () => {
    const { page, errors } = await open(
        "room.html",
        {},
        () => (HTMLCanvasElement.prototype.getContext = () => null),
    );
    await page.getByText("no WebGL2").waitFor();
    assert.ok(
        await page
            .getByAltText("The lit plan")
            .evaluate((image) => image.decode().then(() => image.naturalWidth > 0)),
    );
    await page.screenshot({ path: join(folder, "viewer-fallback.png") });
    assert.deepEqual(errors, []);
    await page.close();
});

const map = join(process.env.CASES ?? join(root, "../shared/cases"), "bsp/id_e1m1.bsp");

test("a map opens on a phone", { skip: !existsSync(map) }, async () => {
    lumenplan("view", map, "-o", "map.html");
    const { page, errors } = await open("map.html", { viewport: { width: 360, height: 640 }, hasTouch: true });
    await settle(page, "viewer-map");
    await page.tap("#title");
    await page.tap("#walk");
    await page.tap("#title");
    await settle(page, "viewer-map-walk");
    assert.ok(
        await page.evaluate(
            () => globalThis.viewer.core.facts().flickers && globalThis.viewer.core.lux(180, 600) > 0,
        ),
    );
    assert.deepEqual(errors, []);
    await page.close();
});
