// The lists of lamps and balls.
import type { JsonObject } from "../core/memory";
import type { Entry, Item } from "./core";
import { byId, make } from "./dom";
import { showEditor } from "./editor";
import type { Viewer } from "./viewer";

function actions(viewer: Viewer, item: Item, name: string): HTMLElement[] {
    return [
        make("button", { ariaLabel: `Edit ${name}`, onclick: () => showEditor(viewer, item) }, "Edit"),
        make("button", { ariaLabel: `Remove ${name}`, onclick: () => viewer.remove(item) }, "×"),
    ];
}

function lampRow(viewer: Viewer, lamp: Entry, shown = ""): HTMLElement {
    const name = typeof lamp.name === "string" ? lamp.name : lamp.id;
    const set = (changes: JsonObject): void =>
        viewer.change(() => viewer.core.edit("lights", { ...changes, id: lamp.id }));
    const on = make("input", {
        type: "checkbox",
        checked: lamp.on === true,
        oninput: () => set({ on: on.checked }),
    });
    const dimmer = make("input", {
        type: "range",
        max: "1",
        step: "0.01",
        ariaLabel: `Brightness of ${name}`,
        oninput: () => set({ brightness: dimmer.valueAsNumber }),
    });
    const color = make("input", {
        type: "color",
        value: shown,
        ariaLabel: `Colour of ${name}`,
        oninput: () => set({ color: color.value }),
    });
    dimmer.valueAsNumber = Number(lamp.brightness);
    const label = make(
        "label",
        { title: lamp.id },
        on,
        name,
        lamp.at_dusk === true ? make("small", {}, " at dusk") : "",
    );
    return make(
        "li",
        {},
        label,
        make(
            "div",
            { className: "row" },
            dimmer,
            color,
            ...(lamp.kind === "rect" ? actions(viewer, { list: "lights", id: lamp.id }, name) : []),
        ),
    );
}

export function listItems(viewer: Viewer): void {
    const { lights, balls = [] } = viewer.core.entries();
    const colors = viewer.core.facts().colors;
    byId("lamps").replaceChildren(...lights.map((lamp, index) => lampRow(viewer, lamp, colors[index])));
    byId("balls").replaceChildren(
        ...balls.map(({ id }) =>
            make("li", { className: "row" }, make("span", {}, id), ...actions(viewer, { list: "balls", id }, id)),
        ),
    );
    byId("all").hidden = lights.length < 2;
}

export function switchAll(viewer: Viewer, on: boolean): void {
    viewer.change(() => viewer.core.entries().lights.forEach(({ id }) => viewer.core.edit("lights", { id, on })));
    listItems(viewer);
}
