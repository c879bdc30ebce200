export default () => globalThis.labServer.close();
