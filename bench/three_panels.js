// The peer's page: a bake's meshes under three.js's rectangles.
import * as THREE from "three";
import { RectAreaLightUniformsLib } from "three/addons/lights/RectAreaLightUniformsLib.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

globalThis.load = async (glb, panels, { position, target, fieldOfView, width, height }) => {
    RectAreaLightUniformsLib.init();
    const { scene } = await new GLTFLoader().parseAsync(
        Uint8Array.from(atob(glb), (c) => c.charCodeAt(0)).buffer,
        "",
    );
    scene.traverse(
        (mesh) =>
            mesh.isMesh && (mesh.material = new THREE.MeshStandardMaterial({ color: 0x999999, roughness: 0.6 })),
    );
    for (const panel of panels) {
        const light = new THREE.RectAreaLight(0xffffff, 3, 2 * panel.half_width, 2 * panel.half_height);
        light.position.fromArray(panel.position);
        light.rotation.x = -Math.PI / 2;
        scene.add(light);
    }
    const upright = 2 * Math.atan((Math.tan((fieldOfView * Math.PI) / 360) * height) / width);
    const camera = new THREE.PerspectiveCamera((upright * 180) / Math.PI, width / height, 0.03, 100);
    camera.position.fromArray(position);
    camera.lookAt(...target);
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(width, height);
    document.body.append(renderer.domElement);
    globalThis.frame = () => renderer.render(scene, camera);
};
