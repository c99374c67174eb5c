// The menu of a ball or a rectangle, and its editor. Nothing changes until Apply, and the core judges the values.
import type { Json, JsonObject } from "../core/memory";
import type { Entry, Item } from "./core";
import { byId, make, messageOf } from "./dom";
import type { Viewer } from "./viewer";

// By tab: the path of each field, and its unit.
const TABS: Record<Item["list"], Record<string, Record<string, string>>> = {
    balls: {
        Light: {
            "light.enabled": "",
            color: "",
            "light.ambient": "r g b",
            "light.diffuse": "r g b",
            "light.specular": "r g b",
            "light.specular_power": "",
            "light.constant": "",
            "light.linear": "per cm",
            "light.quadratic": "per cm²",
        },
        Physics: {
            radius: "m",
            "physics.mass": "kg",
            "physics.friction": "",
            "physics.rolling_friction": "",
            "physics.restitution": "",
            "physics.linear_damping": "",
            "physics.angular_damping": "",
            "physics.gravity": "m/s²",
        },
    },
    lights: {
        Light: {
            lumens: "",
            two_sided: "",
            barn_door_angle: "°",
            barn_door_length: "m",
            range: "m, 0: automatic",
            casts_shadow: "",
            shadow_near: "m",
        },
        Shape: { position: "m", half_width: "m", half_height: "m", right: "", up: "" },
    },
};

interface Field {
    path: string[];
    tab: string;
    row: HTMLElement;
    /** Undefined while it is as it was. */
    read(): Json | undefined;
}

function makeField(entry: Entry, tab: string, key: string, unit: string): Field | undefined {
    const path = key.split(".");
    const value = path.reduce<Json | undefined>((owner, name) => (owner as JsonObject)[name], entry);
    if (value === undefined) return undefined;
    const name = (path.at(-1) ?? key).replaceAll("_", " ");
    const inputs = (Array.isArray(value) ? value : [value]).map((part, index) => {
        const type = typeof part === "boolean" ? "checkbox" : typeof part === "string" ? "color" : "number";
        return make("input", {
            type,
            step: "any",
            defaultValue: JSON.stringify(part).replaceAll('"', ""),
            defaultChecked: part === true,
            ariaLabel: Array.isArray(value) ? `${name} ${index + 1}` : name,
        });
    });
    const read = (): Json | undefined => {
        if (inputs.every((input) => input.value === input.defaultValue && input.checked === input.defaultChecked))
            return undefined;
        const parts = inputs.map((input) =>
            input.type === "checkbox" ? input.checked : input.type === "color" ? input.value : input.valueAsNumber,
        );
        return Array.isArray(value) ? parts : parts[0];
    };
    return {
        path,
        tab,
        read,
        row: make("div", { className: "field" }, make("span", {}, name, make("small", {}, ` ${unit}`)), ...inputs),
    };
}

function apply(viewer: Viewer, item: Item, fields: Field[]): void {
    const changes: JsonObject = {};
    const tabs = new Set<string>();
    for (const field of fields) {
        const [outer = "", inner] = field.path;
        const value = field.read();
        if (value === undefined) continue;
        changes[outer] = inner ? { ...(changes[outer] as JsonObject), [inner]: value } : value;
        tabs.add(field.tab);
    }
    const applied = tabs.size === 2 ? "both" : tabs.has("Physics") ? "physics" : "light";
    if (tabs.size > 0)
        viewer.core.edit(item.list, { ...changes, id: item.id }, item.list === "balls" ? applied : undefined);
    viewer.onItems();
    viewer.redraw();
}

export function showEditor(viewer: Viewer, item: Item): void {
    const entry = viewer.core.entry(item);
    if (!entry) return;
    const dialog = byId<HTMLDialogElement>("editor");
    const tabs = Object.entries(TABS[item.list]);
    const fields = tabs.flatMap(([tab, keys]) =>
        Object.entries(keys).flatMap(([key, unit]) => makeField(entry, tab, key, unit) ?? []),
    );
    const buttons = tabs.map(([tab]) =>
        make("button", { type: "button", role: "tab", onclick: () => choose(tab) }, tab),
    );
    const choose = (tab: string | undefined): void => {
        for (const button of buttons) button.ariaSelected = String(button.textContent === tab);
        for (const field of fields) field.row.hidden = field.tab !== tab;
    };
    const refusal = make("p", { role: "alert" });
    const actions = make(
        "div",
        { className: "row" },
        make("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        make("button", {}, "Apply"),
    );
    const form = make(
        "form",
        { noValidate: true },
        make("h2", {}, item.id),
        make("div", { className: "row", role: "tablist" }, ...buttons),
        ...fields.map(({ row }) => row),
        refusal,
        actions,
    );
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        try {
            apply(viewer, item, fields);
            dialog.close();
        } catch (fault) {
            refusal.textContent = messageOf(fault);
        }
    });
    choose(tabs[0]?.[0]);
    dialog.replaceChildren(form);
    dialog.showModal();
}

export function showMenu(viewer: Viewer, item: Item, x: number, y: number): void {
    const menu = byId("menu");
    const closing = new AbortController();
    const close = (): void => {
        menu.hidden = true;
        closing.abort();
    };
    const choice = (label: string, act: () => void): HTMLElement =>
        make("button", { role: "menuitem", onclick: () => (close(), act()) }, label);
    menu.replaceChildren(
        choice("Edit", () => showEditor(viewer, item)),
        choice("Remove", () => viewer.remove(item)),
    );
    menu.hidden = false;
    menu.style.left = `${Math.min(x + 4, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(y + 4, innerHeight - menu.offsetHeight)}px`;
    addEventListener("pointerdown", (event) => menu.contains(event.target as Node) || close(), {
        signal: closing.signal,
        capture: true,
    });
    addEventListener("keydown", (event) => event.key === "Escape" && close(), { signal: closing.signal });
}
