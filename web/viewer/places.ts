// The controls for where the camera is: orbit or walk, the level, the cut and the scene's viewpoints.
import type { JsonObject } from "../core/memory";
import { byId, make } from "./dom";
import type { Vector } from "./vectors";
import type { Viewer } from "./viewer";

interface Level extends JsonObject {
    id: string;
    name?: string;
    elevation?: number;
    height: number;
}

interface Viewpoint extends JsonObject {
    id: string;
    name?: string;
    position: Vector;
    target: Vector;
    field_of_view?: number;
    cutaway?: boolean;
}

export function offerPlaces(viewer: Viewer, scene: JsonObject, isMap: boolean): void {
    const { camera, core } = viewer;
    const { min, max } = core.facts();
    const levels = [...((scene.levels ?? []) as Level[])].sort((a, b) => (a.elevation ?? 0) - (b.elevation ?? 0));
    const viewpoints = (scene.viewpoints ?? []) as Viewpoint[];
    const [levelChoice, viewChoice] = [byId<HTMLSelectElement>("level"), byId<HTMLSelectElement>("viewpoint")];
    const cut = Object.assign(byId<HTMLInputElement>("cut"), {
        min: String(min[1] + 0.1),
        max: String(max[1] + 0.1),
    });

    const setCut = (height: number): void => {
        cut.valueAsNumber = Math.min(height, max[1] + 0.1);
        viewer.cut = height < max[1] + 0.09 ? height : undefined;
    };
    const show = (): void => {
        byId("orbit").ariaPressed = String(!camera.walking);
        byId("walk").ariaPressed = String(camera.walking);
        cut.disabled = camera.walking;
        viewer.redraw();
    };
    const go = (walking: boolean): void => {
        const level = levels[levelChoice.selectedIndex];
        const low = level?.elevation ?? 0;
        const floor = level ? core.floor(low - 0.01, low + 0.3) : core.floor(-Infinity, Infinity);
        const standing: Vector = floor.found
            ? floor.position
            : [camera.pivot[0], level ? low : min[1], camera.pivot[2]];
        setCut(level ? low + level.height - 0.005 : levels.length > 0 || isMap ? Infinity : standing[1] + 2.2);
        if (walking) camera.walk(standing);
        else camera.orbit(standing[1] + 0.5);
        viewChoice.selectedIndex = 0;
        show();
    };

    levelChoice.append(
        ...levels.map(({ id, name }) => make("option", {}, name ?? id)),
        make("option", {}, "Whole building"),
    );
    levelChoice.selectedIndex = Math.max(
        levels.findIndex(({ elevation = 0 }) => elevation > -0.5),
        0,
    );
    viewChoice.append(...viewpoints.map(({ id, name }) => make("option", {}, name ?? id)));
    byId("level-row").hidden = levels.length === 0;
    byId("viewpoint-row").hidden = viewpoints.length === 0;
    byId("orbit").onclick = () => go(false);
    byId("walk").onclick = () => (go(true), viewer.canvas.focus());
    levelChoice.onchange = () => go(camera.walking);
    cut.oninput = () => viewer.change(() => setCut(cut.valueAsNumber));
    viewChoice.onchange = () => {
        const view = viewpoints[viewChoice.selectedIndex - 1];
        if (view) camera.look(view.position, view.target, view.field_of_view ?? 70, !view.cutaway);
        show();
    };
    go(false);
}
