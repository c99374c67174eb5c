// The controls for daylight. The date and the time are the site's own.
import type { JsonObject } from "../core/memory";
import { byId } from "./dom";
import type { Viewer } from "./viewer";

const twoDigits = (n: number): string => String(Math.floor(n)).padStart(2, "0");

/** Returns what shows the scene's time again. */
export function offerClock(viewer: Viewer, scene: JsonObject): () => void {
    const { latitude, longitude, timezone } = (scene.site ?? {}) as {
        latitude?: number;
        longitude?: number;
        timezone?: string;
    };
    const [daylight, date, minutes] = ["daylight", "date", "minutes"].map((id) => byId<HTMLInputElement>(id)) as [
        HTMLInputElement,
        HTMLInputElement,
        HTMLInputElement,
    ];
    const sited = latitude !== undefined && longitude !== undefined;
    const hours = Math.round((longitude ?? 0) / 15);
    let offset = `${hours < 0 ? "-" : "+"}${twoDigits(Math.abs(hours))}:00`;

    const clock = (): string =>
        `${twoDigits(minutes.valueAsNumber / 60)}:${twoDigits(minutes.valueAsNumber % 60)}`;
    const label = (): void => {
        minutes.ariaValueText = byId("clock").textContent = clock();
        daylight.checked = viewer.daylight;
    };
    const show = (): void => {
        const { time } = viewer.core.facts();
        if (time) {
            date.value = time.slice(0, 10);
            minutes.valueAsNumber = 60 * Number(time.slice(11, 13)) + Number(time.slice(14, 16));
            offset = time.slice(19);
        }
        label();
    };
    const set = (): void =>
        viewer.change(() => {
            viewer.daylight = true;
            label();
            if (sited && date.value)
                viewer.core.editSettings({
                    time: `${date.value}T${clock()}${timezone ? "" : offset}`,
                    sky: { sun_azimuth: null, sun_elevation: null },
                });
        });

    byId("outdoors").hidden = !viewer.core.facts().hasDaylight;
    byId("time").hidden = !sited;
    date.oninput = minutes.oninput = set;
    daylight.oninput = () =>
        daylight.checked && !viewer.core.facts().time
            ? set()
            : viewer.change(() => (viewer.daylight = daylight.checked));
    show();
    return show;
}
