// Prints the hash that a build of examples/wasm.rs gives. Usage: node run-wasm.mjs FILE
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
console.log(BigInt.asUintN(64, instance.exports.spark_hash()).toString(16).padStart(16, "0"));
