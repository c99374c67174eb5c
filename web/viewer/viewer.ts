// The picture and its state. It draws only while something is changing.
import type { JsonObject } from "../core/memory";
import { Camera } from "./camera";
import type { Core, Item } from "./core";
import { attempt, byId } from "./dom";
import { along, cross, rounded, scaled, UP, type Vector } from "./vectors";

// In milliseconds: a letter of a flicker; and how long the pointer rests before the lux is read.
const LETTER = 100;
const REST = 60;

export class Viewer {
    readonly camera: Camera;
    cut: number | undefined;
    exposure: number | undefined;
    falseColor = false;
    daylight: boolean;
    /** Called before each frame with the seconds since the last. It returns whether it wants another. */
    steer: (elapsed: number) => boolean = () => false;
    /** Called when lights or balls have been added, removed or edited. */
    onItems: () => void = () => undefined;

    private pointer: [number, number] | undefined;
    private request = 0;
    private timer = 0;
    private last: number | undefined;

    constructor(
        readonly core: Core,
        readonly canvas: HTMLCanvasElement,
    ) {
        const facts = core.facts();
        this.camera = new Camera(core, facts.min, facts.max);
        this.daylight = facts.daylight;
        if (facts.flickers) setInterval(() => this.redraw(), LETTER);
        new ResizeObserver(() => this.redraw()).observe(canvas);
        canvas.addEventListener("webglcontextlost", (event) => {
            event.preventDefault();
            core.useContext(false);
        });
        canvas.addEventListener("webglcontextrestored", () => this.change(() => core.useContext(true)));
    }

    redraw(): void {
        this.request ||= requestAnimationFrame((now) => {
            this.request = 0;
            attempt(() => this.draw(now));
        });
    }

    change(action: () => void): void {
        attempt(action);
        this.redraw();
    }

    draw(now: number): void {
        const { canvas, camera } = this;
        const elapsed = (now - (this.last ?? now)) / 1000;
        const [width, height] = this.inPixels(
            Math.max(canvas.clientWidth, 1),
            Math.max(canvas.clientHeight, 1),
        ).map(Math.round) as [number, number];
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const steering = this.steer(Math.min(elapsed, 0.1));
        const { position, fieldOfView } = camera;
        const frame = {
            position,
            target: along(position, camera.forward, 1),
            fieldOfView,
            width,
            height,
            cut: camera.walking ? undefined : this.cut,
        };
        const more =
            this.core.draw(
                { ...frame, falseColor: this.falseColor, exposure: this.exposure, daylight: this.daylight },
                elapsed,
                now / 1000,
            ) || steering;
        this.last = more ? now : undefined;
        canvas.ariaBusy = String(more);
        if (more) this.redraw();
        this.point(this.pointer);
    }

    /** From CSS pixels. Very dense screens are drawn more coarsely. */
    inPixels(x: number, y: number): [number, number] {
        const ratio = Math.min(devicePixelRatio, 2);
        return [x * ratio, y * ratio];
    }

    point(place: [number, number] | undefined): void {
        this.pointer = place;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            const lux = place && this.core.pick(...place).found ? this.core.lux(...place) : -1;
            byId("lux").textContent = lux < 0 ? "" : `${lux.toFixed(lux < 10 ? 1 : 0)} lux`;
        }, REST);
    }

    private add(list: Item["list"], noun: string, entry: JsonObject): void {
        const taken = new Set(this.core.entries()[list]?.map(({ id }) => id));
        let number = 1;
        while (taken.has(`${noun}-${number}`)) number++;
        this.change(() => this.core.edit(list, { id: `${noun}-${number}`, ...entry }));
        this.onItems();
    }

    /** A place in the air over what is in the middle of the picture. */
    private aim(): Vector {
        const { found, position, normal } = this.core.pick(this.canvas.width / 2, this.canvas.height / 2);
        const low = this.cut === undefined || !found || position[1] < this.cut - 0.3;
        const floor = found && low ? undefined : this.core.floor(-Infinity, (this.cut ?? Infinity) - 1);
        return floor?.found
            ? along(floor.position, UP, 0.3)
            : found
              ? along(position, normal, 0.3)
              : this.camera.pivot;
    }

    /** A walker throws it. */
    addBall(): void {
        const { walking, position, forward } = this.camera;
        const from = walking ? position : this.aim();
        const start = this.core.slide(from, along(from, walking ? forward : UP, 0.6), 0.1);
        this.add("balls", "ball", { position: rounded(start), velocity: scaled(forward, walking ? 5 : 0) });
    }

    /** It hangs under the ceiling. */
    addPanel(): void {
        const from = this.aim();
        const right: Vector = [1, 0, 0];
        const position = rounded(this.core.slide(from, along(from, UP, 2), 0.2));
        this.add("lights", "panel", {
            kind: "rect",
            position,
            right,
            up: cross([0, -1, 0], right),
            half_width: 0.3,
            half_height: 0.3,
            lumens: 2000,
            kelvin: 4000,
        });
    }

    remove(item: Item): void {
        this.change(() => this.core.remove(item));
        this.onItems();
    }
}
