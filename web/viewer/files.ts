// What the page holds, and the scene files that it saves and loads.
import type { JsonObject } from "../core/memory";
import type { Core } from "./core";
import { make } from "./dom";

/** Each part is deflated, in base 64. */
export async function unpack(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const element = document.getElementById(`part-${name}`);
    if (!element) return undefined;
    const letters = atob(element.textContent);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
    element.remove();
    return new Uint8Array(
        await new Response(
            new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
        ).arrayBuffer(),
    );
}

export async function unpackJson(name: string): Promise<JsonObject> {
    const bytes = await unpack(name);
    return bytes ? (JSON.parse(new TextDecoder().decode(bytes)) as JsonObject) : { lumenplan: 1 };
}

/** The bake has the meshes, so the core does without them. `files` has what the scene only names. */
export function forCore(scene: JsonObject, files: JsonObject): JsonObject {
    const both = (key: string): JsonObject[] =>
        [scene, files].flatMap((owner) => (owner[key] ?? []) as JsonObject[]);
    const levels = (scene.levels as JsonObject[] | undefined)?.map((level) => ({
        ...level,
        openings: (level.openings as JsonObject[] | undefined)?.map((opening) => ({
            ...opening,
            model: undefined,
        })),
    }));
    return { ...scene, levels, meshes: undefined, textures: both("textures"), profiles: both("profiles") };
}

export function saveScene(core: Core, scene: JsonObject, name: string): void {
    const { time, sky, lights, balls } = core.scene();
    const members = Object.entries({ ...scene, time, sky, lights, balls }).filter(
        ([, value]) => value !== undefined,
    );
    const lines = members.map(([key, value]) => {
        const text =
            Array.isArray(value) && value.length > 0
                ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
                : JSON.stringify(value);
        return `  ${JSON.stringify(key)}: ${text}`;
    });
    const href = URL.createObjectURL(new Blob([`{\n${lines.join(",\n")}\n}\n`], { type: "application/json" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function loadScene(core: Core, text: string, scene: JsonObject, files: JsonObject): void {
    const saved = JSON.parse(text) as JsonObject | null;
    const same = (key: string): boolean => JSON.stringify(saved?.[key] ?? []) === JSON.stringify(scene[key] ?? []);
    if (!saved || !["levels", "meshes", "materials", "site", "ground"].every(same))
        throw new Error('it was not saved from this building; open it with "lumenplan view"');
    core.load(forCore(saved, files));
}
