// Stands in for node:child_process in the bundle. Commander loads it at once and a build never
// uses it, though loading it takes as long as a small build.
module.exports = new Proxy({}, { get: (_, name) => require('child_process')[name] });
