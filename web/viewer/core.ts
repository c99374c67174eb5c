// The core, as the rest of the viewer calls it. A refusal is thrown, with the core's own words.
import createModule from "viewer-core";
import wasmBinary from "viewer-core.wasm";
import { Loan, type Json, type JsonObject, type Memory } from "../core/memory";
import { zoneOffset } from "../core/zones";
import type { Vector } from "./vectors";

type Call = (viewer: number, ...more: (number | boolean)[]) => number;
type Calls =
    | "create"
    | "error"
    | "open"
    | "use_context"
    | "facts"
    | "write"
    | "draw"
    | "lux"
    | "pick"
    | "cast"
    | "floor"
    | "slide"
    | "edit"
    | "remove"
    | "handle"
    | "load";

type Module = Memory &
    Record<`_viewer_${Calls}`, Call> & {
        GL: {
            registerContext(gl: WebGL2RenderingContext, options: object): number;
            makeContextCurrent(handle: number): void;
        };
    };

export interface Facts {
    min: Vector;
    max: Vector;
    time: string;
    flickers: boolean;
    hasDaylight: boolean;
    daylight: boolean;
    bands: [number, string][];
    /** Of the lamps, in order. */
    colors: string[];
}

export interface Item {
    list: "lights" | "balls";
    id: string;
}

export interface Entry extends JsonObject {
    id: string;
    position: Vector;
}

export interface Pick {
    found: boolean;
    way: Vector;
    position: Vector;
    normal: Vector;
    item?: Item;
}

export interface Frame {
    position: Vector;
    target: Vector;
    fieldOfView: number;
    width: number;
    height: number;
    falseColor: boolean;
    cut: number | undefined;
    exposure: number | undefined;
    daylight: boolean;
}

export interface World {
    baked: boolean;
    bytes: Uint8Array;
    lit: Uint8Array | undefined;
}

export class Core {
    private readonly viewer: number;

    private constructor(private readonly module: Module) {
        this.viewer = module._viewer_create(0) >>> 0;
    }

    static async open(scene: JsonObject, world: World, tell: (text: string) => void): Promise<Core> {
        const core = new Core((await createModule({ wasmBinary, zoneOffset, tell })) as Module);
        core.call("open", (loan) => [
            loan.tree(scene),
            world.baked,
            loan.bytes(world.bytes),
            world.bytes.length,
            loan.bytes(world.lit),
            world.lit?.length ?? 0,
        ]);
        return core;
    }

    private refusal(): Error {
        return new Error(this.module.UTF8ToString(this.module._viewer_error(this.viewer)));
    }

    private call(name: Calls, parameters: (loan: Loan) => (number | boolean)[] = () => []): void {
        if (
            Loan.during(this.module, (loan) =>
                this.module[`_viewer_${name}`](this.viewer, ...parameters(loan)),
            ) !== 0
        )
            throw this.refusal();
    }

    private ask<T>(name: Calls, ...parameters: (number | boolean)[]): T {
        const address = this.module[`_viewer_${name}`](this.viewer, ...parameters);
        if (address === 0) throw this.refusal();
        return JSON.parse(this.module.UTF8ToString(address)) as T;
    }

    private get numbers(): Float64Array {
        return new Float64Array(this.module.HEAPU8.buffer, this.viewer, 16);
    }

    attach(gl: WebGL2RenderingContext): void {
        this.module.GL.makeContextCurrent(
            this.module.GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: false }),
        );
    }

    useContext(there: boolean): void {
        this.call("use_context", () => [there]);
    }

    facts(): Facts {
        return this.ask("facts");
    }

    entries(): { lights: Entry[]; balls?: Entry[] } {
        return this.ask("write", false);
    }

    entry({ list, id }: Item): Entry | undefined {
        return this.entries()[list]?.find((entry) => entry.id === id);
    }

    scene(): JsonObject {
        return this.ask("write", true);
    }

    load(scene: JsonObject): void {
        this.call("load", (loan) => [loan.tree(scene)]);
    }

    /** Returns whether another frame is wanted. */
    draw(f: Frame, elapsed: number, seconds: number): boolean {
        this.numbers.set([
            ...f.position,
            ...f.target,
            f.fieldOfView,
            f.width,
            f.height,
            Number(f.falseColor),
            f.cut ?? NaN,
            f.exposure ?? NaN,
            Number(f.daylight),
            elapsed,
            seconds,
        ]);
        this.call("draw");
        return this.numbers[0] !== 0;
    }

    lux(x: number, y: number): number {
        return this.module._viewer_lux(this.viewer, x, y);
    }

    pick(x: number, y: number): Pick {
        return this.ask("pick", x, y);
    }

    cast(from: Vector, way: Vector): Pick {
        this.numbers.set([...from, ...way]);
        return this.ask("cast");
    }

    floor(low: number, high: number): Pick {
        return this.ask("floor", low, high);
    }

    slide(from: Vector, to: Vector, radius: number): Vector {
        this.numbers.set([...from, ...to]);
        this.module._viewer_slide(this.viewer, radius);
        return [...this.numbers.subarray(0, 3)] as Vector;
    }

    /** Changes the item that has the entry's id, or adds one. */
    edit(list: Item["list"], entry: JsonObject & { id: string }, applied?: "light" | "physics" | "both"): void {
        const ball = applied ? entry.id : undefined;
        this.call("edit", (loan) => [
            loan.text(list),
            loan.tree(entry),
            loan.text(ball),
            applied !== "physics",
            applied !== "light",
        ]);
    }

    editSettings(settings: Json): void {
        this.call("edit", (loan) => [0, loan.tree(settings), 0, false, false]);
    }

    remove({ list, id }: Item): void {
        this.call("remove", (loan) => [list === "balls", loan.text(id)]);
    }

    drag(id: string, to: Vector): void {
        this.numbers.set(to);
        this.call("handle", (loan) => [loan.text(id), false]);
    }

    throw(id: string, velocity: Vector): void {
        this.numbers.set(velocity);
        this.call("handle", (loan) => [loan.text(id), true]);
    }
}
