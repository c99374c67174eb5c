import type { JsonObject } from "../core/memory";
import { offerClock } from "./clock";
import { Core } from "./core";
import { attempt, byId, make, messageOf, tell } from "./dom";
import { forCore, loadScene, saveScene, unpack, unpackJson } from "./files";
import { followInput } from "./input";
import { listItems, switchAll } from "./items";
import { offerPlaces } from "./places";
import { Viewer } from "./viewer";

async function fallBack(sentence: string): Promise<void> {
    const [svg, png] = [await unpack("svg"), await unpack("png")];
    const src = URL.createObjectURL(new Blob([svg ?? png ?? ""], { type: svg ? "image/svg+xml" : "image/png" }));
    document.body.replaceChildren(
        make("main", { id: "fallback" }, make("p", {}, sentence), make("img", { src, alt: "The lit plan" })),
    );
}

function offerLooks(viewer: Viewer): void {
    const [falseColor, automatic, exposure] = ["false-color", "automatic", "exposure"].map((id) =>
        byId<HTMLInputElement>(id),
    ) as [HTMLInputElement, HTMLInputElement, HTMLInputElement];
    const legend = byId("legend");
    for (const [lux, color] of viewer.core.facts().bands)
        legend.appendChild(make("span", {}, String(lux))).style.borderTopColor = color;
    falseColor.oninput = () => viewer.change(() => (legend.hidden = !(viewer.falseColor = falseColor.checked)));
    automatic.oninput = () =>
        viewer.change(() => (viewer.exposure = automatic.checked ? undefined : exposure.valueAsNumber));
    exposure.oninput = () => {
        automatic.checked = false;
        viewer.change(() => (viewer.exposure = exposure.valueAsNumber));
    };
}

function offerFiles(viewer: Viewer, scene: JsonObject, files: JsonObject, loaded: () => void): void {
    const chooser = byId<HTMLInputElement>("file");
    byId("save").onclick = () =>
        attempt(() => saveScene(viewer.core, scene, `${document.title.replace(/\.\w+$/, "")}-edited.json`));
    byId("load").onclick = () => chooser.click();
    chooser.onchange = async () => {
        const file = chooser.files?.[0];
        if (!file) return;
        try {
            loadScene(viewer.core, await file.text(), scene, files);
            tell(`Loaded ${file.name}.`);
        } catch (fault) {
            tell(`${file.name}: ${messageOf(fault)}`);
        }
        chooser.value = "";
        viewer.change(loaded);
    };
}

async function start(): Promise<void> {
    const canvas = byId<HTMLCanvasElement>("picture");
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: !location.hash.includes("plain") });
    if (!gl) return fallBack("This browser has no WebGL2, which the live view needs. Here is the lit plan.");
    const [scene, files, lumen, bsp, lit] = await Promise.all([
        unpackJson("scene"),
        unpackJson("files"),
        unpack("lumen"),
        unpack("bsp"),
        unpack("lit"),
    ]);
    const core = await Core.open(
        forCore(scene, files),
        { baked: !bsp, bytes: bsp ?? lumen ?? new Uint8Array(), lit },
        tell,
    );
    core.attach(gl);
    core.useContext(true);

    const viewer = new Viewer(core, canvas);
    const showTime = offerClock(viewer, scene);
    viewer.onItems = () => listItems(viewer);
    offerPlaces(viewer, scene, bsp !== undefined);
    offerLooks(viewer);
    offerFiles(viewer, scene, files, () => (listItems(viewer), showTime()));
    followInput(viewer);
    listItems(viewer);
    byId("add-ball").onclick = () => viewer.addBall();
    byId("add-panel").onclick = () => viewer.addPanel();
    byId("all-on").onclick = () => switchAll(viewer, true);
    byId("all-off").onclick = () => switchAll(viewer, false);
    byId("notice").onclick = () => tell("");
    byId("title").textContent = document.title;
    Object.assign(byId<HTMLDetailsElement>("panel"), { hidden: false, open: innerWidth > 700 });
    Object.assign(globalThis, { viewer });
    if (byId("notice").textContent === "Loading…") tell("");
}

start().catch((fault: unknown) =>
    fallBack(`The live view could not start: ${messageOf(fault)}. Here is the lit plan.`),
);
