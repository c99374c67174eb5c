// What the tests in the browser share.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));

// With SCREENSHOTS set to a folder, the tests' files go there and are kept.
export const folder = process.env.SCREENSHOTS ?? mkdtempSync(join(tmpdir(), "lumenplan-"));
if (!process.env.SCREENSHOTS) process.on("exit", () => rmSync(folder, { recursive: true }));

export function lumenplan(...words) {
    const program = process.env.LUMENPLAN ?? join(root, "build/lumenplan");
    return execFileSync(program, [...words, "--quiet"], { cwd: folder, encoding: "utf8" });
}

export function launch(...more) {
    const places = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
    const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? places.find(existsSync),
        args: [...quiet, "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...more],
    });
}

// A page, and the list that its errors go to.
export async function openPage(browser, options) {
    const page = await browser.newPage(options);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    return { page, errors };
}
