// A state is all text, so it names a file by a reference: "@file/id/name".

const REFERENCE = /@file\/\w+\/[^\s"]*/g;

export const referenceTo = (id: string, name: string): string =>
  `@file/${id}/${new URLSearchParams({ name }).toString().slice("name=".length)}`;

export const referencesIn = (text = ""): string[] => text.match(REFERENCE) ?? [];

export const nameIn = (reference: string): string =>
  new URLSearchParams(`name=${reference.split("/")[2]}`).get("name") ?? "";
