const formats = new Map<string, Intl.DateTimeFormat>();

/** The seconds that a zone's clocks are ahead of UTC at an instant, or NaN if there is no such zone. */
export function zoneOffset(zone: string, instant: number): number {
    try {
        const format =
            formats.get(zone) ?? new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
        formats.set(zone, format);
        const [, sign, hours = 0, minutes = 0, seconds = 0] =
            /GMT([+\-−])(\d+):(\d+)(?::(\d+))?/.exec(format.format(1000 * instant)) ?? [];
        return (sign === "+" ? 1 : -1) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
    } catch {
        return NaN;
    }
}
