/** @file The parts of openapi.yaml that the page reads. */

/**
 * @typedef {{ source: string, profile: string }} Module
 *
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {number} line
 * @property {number} column
 * @property {number} endLine
 * @property {number} endColumn
 * @property {string} [help]
 *
 * @typedef {{ name: string, size: number, alignment: number }} Parameter
 *
 * @typedef {object} Kernel
 * @property {string} name
 * @property {"direct" | "subgroup" | "resumable"} shape
 * @property {Parameter[]} parameters
 * @property {string[]} hiddenArguments
 * @property {number} sharedBytes
 * @property {number} localBytes
 * @property {number} scratchBytesPerThread
 * @property {{ maxThreads?: number[], requiredThreads?: number[] }} launchBounds
 *
 * @typedef {object} Translation
 * @property {string} spirv
 * @property {Kernel[]} kernels
 * @property {(Parameter & { space: string, offset: number })[]} globals
 * @property {{ spirvVersion: string, capabilities: string[], extensions: string[],
 *   subgroupSize?: number, dataBytes: number }} requires
 * @property {Diagnostic[]} diagnostics
 *
 * @typedef {{ label: string, instructions: string[], successors: string[] }} Block
 * @typedef {{ name: string, text: string, blocks: Block[] }} IrFunction
 * @typedef {{ id: string, platform: string, name: string }} Device
 *
 * @typedef {object} Execution
 * @property {string} status
 * @property {string} [message]
 * @property {string} [profile]
 * @property {Record<string, { type: string, base64: string }>} [buffers]
 * @property {{ kernelNanos: number }[]} [launches]
 * @property {string} [stdout]
 * @property {boolean} [stdoutTruncated]
 */

export {};
