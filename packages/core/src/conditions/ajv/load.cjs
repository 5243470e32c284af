// Loading ajv is a third of the time that an adapter takes to import, and only a JSON Schema needs it. `require` is the
// one way to load on first use that is synchronous, and that bundlers follow.

exports.loadAjv = () => ({
  ajv: require("ajv"),
  Ajv2020: require("ajv/dist/2020.js").Ajv2020,
  addFormats: require("ajv-formats").default,
});
