export type Vector = [number, number, number];

export const UP: Vector = [0, 1, 0];

export const along = (from: Vector, way: Vector, k: number): Vector => [
    from[0] + k * way[0],
    from[1] + k * way[1],
    from[2] + k * way[2],
];
export const between = (from: Vector, to: Vector): Vector => along(to, from, -1);
export const scaled = (v: Vector, k: number): Vector => along([0, 0, 0], v, k);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Vector, b: Vector): Vector => [
    a[1] * b[2] - a[2] * b[1],
    a[2] * b[0] - a[0] * b[2],
    a[0] * b[1] - a[1] * b[0],
];
export const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);

/** To a millimetre, for what is saved. */
export const rounded = (v: Vector): Vector => v.map((x) => Math.round(1000 * x) / 1000) as Vector;
