// The mouse, touch and the keyboard, on the picture.
import type { Item } from "./core";
import { showMenu } from "./editor";
import { along, between, cross, dot, rounded, scaled, UP, type Vector } from "./vectors";
import type { Viewer } from "./viewer";

// In milliseconds: a long press; and how much of a drag's end gives a throw its speed.
const LONG_PRESS = 550;
const FLICK = 100;

// In CSS pixels: a press that has moved by less is no drag.
const WOBBLE = 6;

// In metres a second.
const WALKING_SPEED = 2.2;
const FASTEST_THROW = 20;

/** An item that is dragged in a plane through where it was taken hold of. */
interface Grip {
    item: Item;
    place: Vector;
    normal: Vector;
    offset: Vector;
    trail: { place: Vector; time: number }[];
}

function takeHold(viewer: Viewer, x: number, y: number): Grip | undefined {
    const { item, position } = viewer.core.pick(...viewer.inPixels(x, y));
    const entry = item && viewer.core.entry(item);
    if (!item || !entry) return undefined;
    const normal =
        item.list === "lights"
            ? cross(entry.right as Vector, entry.up as Vector)
            : viewer.camera.walking
              ? viewer.camera.forward
              : UP;
    return { item, place: position, normal, offset: between(position, entry.position), trail: [] };
}

function drag(viewer: Viewer, grip: Grip, event: PointerEvent): void {
    const { way } = viewer.core.pick(...viewer.inPixels(event.offsetX, event.offsetY));
    const eye = viewer.camera.position;
    const reach = dot(between(eye, grip.place), grip.normal) / dot(way, grip.normal);
    if (!(reach > 0 && reach < 1000)) return;
    const place = along(along(eye, way, reach), grip.offset, 1);
    grip.trail = [
        ...grip.trail.filter(({ time }) => time > event.timeStamp - FLICK),
        { place, time: event.timeStamp },
    ];
    if (grip.item.list === "balls") viewer.core.drag(grip.item.id, place);
    else viewer.core.edit("lights", { id: grip.item.id, position: rounded(place) });
}

function letGo(viewer: Viewer, { item, trail }: Grip, now: number): void {
    const [first, last] = [trail[0], trail.at(-1)];
    if (item.list !== "balls" || !first || !last) return;
    const path = between(first.place, last.place);
    const seconds = Math.max((last.time - first.time) / 1000, Math.hypot(...path) / FASTEST_THROW, 0.01);
    viewer.core.throw(item.id, scaled(path, now - last.time > FLICK ? 0 : 1 / seconds));
}

function followPointers(viewer: Viewer): void {
    const { canvas, camera } = viewer;
    const pointers = new Map<number, [number, number]>();
    let grip: Grip | undefined;
    let travelled = 0;
    let press = 0;
    const spread = (): number => {
        const [a = [0, 0], b = a] = [...pointers.values()];
        return Math.hypot(a[0] - b[0], a[1] - b[1]);
    };

    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && viewer.point(undefined));
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        viewer.change(() =>
            camera.zoom(Math.exp((Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100)) / 800)),
        );
    });
    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
        clearTimeout(press);
        if (pointers.size > 1) return;
        viewer.point(viewer.inPixels(event.offsetX, event.offsetY));
        travelled = 0;
        const held = (grip = takeHold(viewer, event.offsetX, event.offsetY));
        if (!held) return;
        const menu = (): void => {
            grip = undefined;
            pointers.clear();
            showMenu(viewer, held.item, event.clientX, event.clientY);
        };
        if (event.button === 2) menu();
        else if (event.pointerType !== "mouse") press = setTimeout(menu, LONG_PRESS);
    });
    canvas.addEventListener("pointermove", (event) => {
        const before = pointers.get(event.pointerId);
        if (!before) return viewer.point(viewer.inPixels(event.offsetX, event.offsetY));
        const [right, down] = [
            (event.offsetX - before[0]) / canvas.clientWidth,
            (event.offsetY - before[1]) / canvas.clientWidth,
        ];
        const apart = spread();
        pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
        if ((travelled += canvas.clientWidth * Math.hypot(right, down)) < WOBBLE) return;
        clearTimeout(press);
        viewer.change(() => {
            if (grip) return drag(viewer, grip, event);
            if (pointers.size === 1 && !event.shiftKey && event.buttons === 1)
                return camera.turn(right * (camera.walking ? -2 : 5), down * (camera.walking ? 2 : -5));
            camera.move((-right * camera.reach) / pointers.size, (down * camera.reach) / pointers.size);
            if (apart > 0 && spread() > 0) camera.zoom(apart / spread());
        });
    });
    for (const name of ["pointerup", "pointercancel"] as const) {
        canvas.addEventListener(name, (event) => {
            const held = grip;
            clearTimeout(press);
            pointers.delete(event.pointerId);
            grip = undefined;
            if (held) viewer.change(() => letGo(viewer, held, event.timeStamp));
        });
    }
}

function followKeys(viewer: Viewer): void {
    const { canvas, camera } = viewer;
    const held = new Set<string>();
    const axis = (more: string, less: string): number => Number(held.has(more)) - Number(held.has(less));
    viewer.steer = (elapsed) => {
        const pace = elapsed * (camera.walking ? WALKING_SPEED : 0.5 * camera.reach);
        const upright = axis("ArrowUp", "ArrowDown");
        if (held.size === 0) return false;
        camera.turn(
            1.6 * elapsed * axis("ArrowRight", "ArrowLeft"),
            1.2 * elapsed * (axis("PageUp", "PageDown") - (camera.walking ? 0 : upright)),
        );
        camera.move(pace * axis("KeyD", "KeyA"), pace * (axis("KeyW", "KeyS") + (camera.walking ? upright : 0)));
        camera.zoom(Math.exp(elapsed * axis("Minus", "Equal")));
        return true;
    };
    canvas.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.code === "KeyB" && !event.repeat) viewer.addBall();
        if (!/^(Arrow|Page|Key[WASD]$|Minus|Equal)/.test(event.code)) return;
        event.preventDefault();
        viewer.change(() => held.add(event.code));
    });
    canvas.addEventListener("keyup", (event) => held.delete(event.code));
    canvas.addEventListener("blur", () => held.clear());
}

export function followInput(viewer: Viewer): void {
    followPointers(viewer);
    followKeys(viewer);
}
