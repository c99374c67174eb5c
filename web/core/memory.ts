// Values in and out of the core's memory.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
    [key: string]: Json | undefined;
}

export interface Memory {
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(address: number): void;
    UTF8ToString(address: number): string;
}

// As tree.h has it, in 32-bit WebAssembly.
const NODE_SIZE = 32;
const TYPES = { null: 0, boolean: 1, number: 2, string: 3, list: 4, object: 5 };

/** What it copies in lasts until `use` returns. */
export class Loan {
    private readonly blocks: number[] = [];
    private constructor(private readonly memory: Memory) {}

    static during<T>(memory: Memory, use: (loan: Loan) => T): T {
        const loan = new Loan(memory);
        try {
            return use(loan);
        } finally {
            for (const block of loan.blocks) memory._free(block);
        }
    }

    private allocate(size: number): number {
        const address = this.memory._malloc(size + 1) >>> 0;
        if (address === 0)
            throw new Error("The browser is out of memory; close other tabs, or use a smaller building.");
        this.blocks.push(address);
        return address;
    }

    bytes(bytes: Uint8Array | undefined): number {
        if (!bytes) return 0;
        const address = this.allocate(bytes.length);
        this.memory.HEAPU8.set(bytes, address);
        this.memory.HEAPU8[address + bytes.length] = 0;
        return address;
    }

    text(text: string | undefined): number {
        return this.bytes(text === undefined ? undefined : new TextEncoder().encode(text));
    }

    tree(root: Json): number {
        return this.nodes([[undefined, root]]);
    }

    private nodes(members: [string | undefined, Json][]): number {
        const first = this.allocate(NODE_SIZE * members.length);
        members.forEach(([key, value], index) => {
            const children = childrenOf(value);
            const words = [
                typeOf(value),
                children?.length ?? 0,
                children ? this.nodes(children) : 0,
                this.text(key),
                typeof value === "string" ? this.text(value) : 0,
            ];
            const view = new DataView(this.memory.HEAPU8.buffer, first + NODE_SIZE * index);
            view.setFloat64(0, typeof value === "number" || typeof value === "boolean" ? Number(value) : 0, true);
            words.forEach((word, k) => view.setUint32(8 + 4 * k, word, true));
        });
        return first;
    }
}

function typeOf(value: Json): number {
    if (value === null) return TYPES.null;
    return Array.isArray(value) ? TYPES.list : TYPES[typeof value as "boolean" | "number" | "string" | "object"];
}

function childrenOf(value: Json): [string | undefined, Json][] | undefined {
    if (value === null || typeof value !== "object") return undefined;
    if (Array.isArray(value)) return value.map((item) => [undefined, item]);
    return Object.entries(value).filter((member): member is [string, Json] => member[1] !== undefined);
}
