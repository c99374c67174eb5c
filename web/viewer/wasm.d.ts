// What the build makes of bridge.c.
declare module "viewer-core" {
    const create: (options: object) => Promise<unknown>;
    export default create;
}

declare module "viewer-core.wasm" {
    const bytes: Uint8Array;
    export default bytes;
}
