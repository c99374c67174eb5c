// Orbits the building, or walks through it.
import type { Core } from "./core";
import { along, between, clamp, UP, type Vector } from "./vectors";

// In metres.
const EYE_HEIGHT = 1.6;
const BODY_RADIUS = 0.2;
const HIGHEST_STEP = 0.6;

// In the building's spans.
const FURTHEST = 1.8;

export class Camera {
    walking = false;
    fieldOfView = 55;
    /** What an orbit is around; or, when walking, the eye. */
    pivot: Vector;
    private yaw = -0.45;
    private pitch = -0.95;
    private distance: number;
    private readonly span: number;

    constructor(
        private readonly core: Core,
        private readonly min: Vector,
        private readonly max: Vector,
    ) {
        this.span = Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2], 4);
        this.distance = FURTHEST * this.span;
        this.pivot = along(min, between(min, max), 0.5);
    }

    get forward(): Vector {
        return [
            Math.sin(this.yaw) * Math.cos(this.pitch),
            Math.sin(this.pitch),
            -Math.cos(this.yaw) * Math.cos(this.pitch),
        ];
    }

    get position(): Vector {
        return this.walking ? this.pivot : along(this.pivot, this.forward, -this.distance);
    }

    orbit(height: number): void {
        const [x, , z] = along(this.min, between(this.min, this.max), 0.5);
        Object.assign(this, {
            walking: false,
            fieldOfView: 55,
            pivot: [x, height, z],
            pitch: -0.95,
            distance: FURTHEST * this.span,
        });
    }

    /** It faces the longest view. */
    walk(floor: Vector): void {
        Object.assign(this, { walking: true, fieldOfView: 85, pivot: along(floor, UP, EYE_HEIGHT), pitch: -0.15 });
        let longest = 0;
        for (let yaw = 0.2; yaw < 2 * Math.PI; yaw += Math.PI / 8) {
            const { found, position } = this.core.cast(this.pivot, [Math.sin(yaw), 0, -Math.cos(yaw)]);
            const reach = found ? Math.hypot(...between(this.pivot, position)) : 0;
            if (reach > longest) [longest, this.yaw] = [reach, yaw];
        }
    }

    look(position: Vector, target: Vector, fieldOfView: number, walking: boolean): void {
        const [x, y, z] = between(position, target);
        Object.assign(this, {
            walking,
            fieldOfView,
            pivot: walking ? position : target,
            distance: Math.hypot(x, y, z),
            yaw: Math.atan2(x, -z),
        });
        this.pitch = clamp(Math.atan2(y, Math.hypot(x, z)), -1.57, 1.57);
    }

    /** In radians. */
    turn(right: number, up: number): void {
        this.yaw += right;
        this.pitch = clamp(this.pitch + up, -1.55, this.walking ? 1.55 : -0.02);
    }

    zoom(factor: number): void {
        if (this.walking) this.move(0, -3 * Math.log(factor));
        else this.distance = clamp(this.distance * factor, 0.5, Math.max(FURTHEST * this.span, this.distance));
    }

    /** In metres, over the floor. A walker is stopped by walls, and follows stairs. */
    move(right: number, ahead: number): void {
        const to = along(
            along(this.pivot, [Math.cos(this.yaw), 0, Math.sin(this.yaw)], right),
            [Math.sin(this.yaw), 0, -Math.cos(this.yaw)],
            ahead,
        );
        if (!this.walking) {
            this.pivot = [clamp(to[0], this.min[0], this.max[0]), to[1], clamp(to[2], this.min[2], this.max[2])];
            return;
        }
        const there = this.core.slide(this.pivot, to, BODY_RADIUS);
        const { found, position, item } = this.core.cast(there, [0, -1, 0]);
        const rise = position[1] + EYE_HEIGHT - there[1];
        this.pivot =
            found && !item && rise < HIGHEST_STEP
                ? this.core.slide(there, along(there, UP, Math.max(rise, -0.25)), BODY_RADIUS)
                : there;
    }

    /** How far a drag across the whole picture moves it. */
    get reach(): number {
        return this.walking ? 6 : this.distance;
    }
}
