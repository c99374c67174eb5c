// Users' words only ever go into the page as text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
    return document.getElementById(id) as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    properties: Partial<HTMLElementTagNameMap[K]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export const messageOf = (fault: unknown): string => (fault instanceof Error ? fault.message : String(fault));

export function tell(text: string): void {
    byId("notice").textContent = text;
}

/** Shows a refusal in place of throwing it. */
export function attempt(action: () => void): void {
    try {
        action();
    } catch (fault) {
        tell(messageOf(fault));
    }
}
