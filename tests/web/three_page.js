// Shows a .glb in three.js, as its loader leaves it: with no lights and no changes.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
document.body.style.margin = "0";
let scene;

globalThis.load = async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    scene = (await new GLTFLoader().parseAsync(bytes.buffer, "")).scene;
};

// As docs/bake.md has it.
globalThis.useLightMaps = () =>
    scene.traverse(({ material }) => {
        if (!material?.userData.lightmap || !material.emissiveMap) return;
        material.lightMap = material.emissiveMap;
        material.lightMapIntensity = Math.PI * material.emissiveIntensity;
        material.emissiveMap = null;
        material.emissive.set(0);
        material.needsUpdate = true;
    });

// Gives the linear green at the middle of the picture.
globalThis.look = (from, to, fieldOfView = 60) => {
    const camera = new THREE.PerspectiveCamera(fieldOfView, innerWidth / innerHeight, 0.05, 200);
    camera.position.set(...from);
    camera.lookAt(...to);
    renderer.render(scene, camera);
    const gl = renderer.getContext();
    const pixel = new Uint8Array(4);
    gl.readPixels(innerWidth / 2, innerHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return new THREE.Color().setRGB(0, pixel[1] / 255, 0, THREE.SRGBColorSpace).g;
};
