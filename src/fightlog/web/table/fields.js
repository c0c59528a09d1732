// Form fields, drawn from a JSON Schema. The service does the checking.

import {button, el, folded} from "../parts/dom.js";

/** @import {JsonSchema} from "../parts/types.js" */
/** @typedef {{node: HTMLElement, read: () => any, write: (value: any) => void}} Field It reads as undefined while it is empty. */

let suggestionLists = 0;

/** @param {unknown} value */
const isRecord = value => typeof value === "object" && value !== null && !Array.isArray(value);

/** An empty field already stands for null. @param {JsonSchema} schema @returns {JsonSchema} */
function withoutNull({type, enum: values, anyOf, ...rest}) {
  const types = [type ?? []].flat().filter(each => each !== "null");
  return {
    ...rest,
    type: types.length > 1 ? types : types[0],
    enum: values?.filter((/** @type {unknown} */ each) => each !== null),
    anyOf,
  };
}

/** @param {JsonSchema} schema @param {unknown} value @returns {boolean} */
function suits(schema, value) {
  if (schema.anyOf) return schema.anyOf.some((/** @type {JsonSchema} */ each) => suits(each, value));
  if (schema.enum) return schema.enum.includes(value);
  return [schema.type]
    .flat()
    .includes(
      Array.isArray(value) ? "array" : Number.isInteger(value) && schema.type === "integer" ? "integer" : typeof value,
    );
}

/** @param {JsonSchema} schema @returns {unknown[]} */
const likely = schema => schema.examples ?? schema.enum ?? schema.anyOf?.flatMap(likely) ?? [];

/** Any value at all can be typed. @param {JsonSchema} schema @returns {Field} */
function textField(schema) {
  const numeric = ["integer", "number"].includes([schema.type].flat()[0]),
    whole = schema.type === "integer";
  const input = el("input", {
    type: whole ? "number" : "text",
    autocomplete: "off",
    placeholder: typeof schema.default === "object" ? "" : String(schema.default ?? ""),
  });
  if (numeric && !whole) input.inputMode = "decimal";
  for (const [bound, attribute] of [
    ["minimum", "min"],
    ["maximum", "max"],
  ])
    if (bound in schema) input.setAttribute(attribute, schema[bound]);
  const list = el(
    "datalist",
    {id: `suggestions-${suggestionLists++}`},
    ...likely(schema).map(each => el("option", {value: String(each)})),
  );
  input.setAttribute("list", list.id);
  return {
    node: el("span", "control", input, list),
    read: () => (input.value.trim() === "" ? undefined : whole ? Number(input.value) : input.value),
    write: value => {
      input.value = typeof value === "object" && value !== null ? JSON.stringify(value) : (value ?? "");
    },
  };
}

/** @param {JsonSchema} schema @returns {Field} */
function choiceField({enum: values, default: usual}) {
  const select = el(
    "select",
    "",
    el("option", {value: ""}, usual === undefined ? "–" : `(${usual})`),
    ...values.map((/** @type {unknown} */ each) =>
      el("option", "", each === true ? "yes" : each === false ? "no" : String(each)),
    ),
  );
  return {
    node: select,
    read: () => values[select.selectedIndex - 1],
    write: value => {
      select.selectedIndex = values.indexOf(value) + 1;
    },
  };
}

/** @param {JsonSchema} schema @returns {Field} */
function flagField({default: usual = false}) {
  const input = el("input", {type: "checkbox"});
  return {
    node: input,
    read: () => (input.checked === usual ? undefined : input.checked),
    write: value => {
      input.checked = value ?? usual;
    },
  };
}

/** @returns {Field} */
function pointField() {
  const inputs = ["x", "y", "height"].map(axis =>
    el("input", {type: "number", step: "any", placeholder: axis, ariaLabel: axis}),
  );
  return {
    node: el("span", "point", ...inputs),
    read: () =>
      inputs.some(each => each.value)
        ? inputs.slice(0, inputs[2].value ? 3 : 2).map(each => Number(each.value))
        : undefined,
    write: value =>
      inputs.forEach((each, at) => {
        each.value = value?.[at] ?? "";
      }),
  };
}

/** @param {(value?: any) => Field} item @returns {Field} */
function listField(item) {
  const /** @type {Set<Field>} */ items = new Set(),
    rows = el("div", "");
  /** @param {unknown} [value] */
  const add = value => {
    const field = item(value),
      row = el("div", "item", field.node);
    row.append(
      button(
        "×",
        () => {
          items.delete(field);
          row.remove();
          rows.dispatchEvent(new Event("input", {bubbles: true}));
        },
        "",
        "Remove",
      ),
    );
    items.add(field);
    rows.append(row);
  };
  return {
    node: el(
      "div",
      "list",
      rows,
      button("Add", () => add(), "link"),
    ),
    read: () => {
      const values = [...items].map(field => field.read()).filter(value => value !== undefined);
      return values.length ? values : undefined;
    },
    write: values => {
      items.clear();
      rows.replaceChildren();
      for (const value of values ?? []) add(value);
    },
  };
}

/** Keys of one's own choosing. @param {JsonSchema} schema @returns {Field} */
function mappingField(schema) {
  const pair = {
    type: "object",
    properties: {
      key: {title: "Name", "x-main": true, ...schema.propertyNames},
      value: {title: "Value", "x-main": true, ...schema.additionalProperties},
    },
  };
  const list = listField(value => fieldFor(pair, value));
  return {
    node: list.node,
    read: () =>
      list.read() &&
      Object.fromEntries(
        list.read().map((/** @type {{key?: string, value: unknown}} */ {key = "", value}) => [key, value ?? null]),
      ),
    write: values => list.write(Object.entries(values ?? {}).map(([key, value]) => ({key, value}))),
  };
}

/** The main fields show, and the rest fold away. Keys that the schema does not know are kept. @param {JsonSchema} schema @param {any} given */
export function objectField(schema, given = {}) {
  const /** @type {[string, JsonSchema][]} */ properties = Object.entries(schema.properties);
  const fields = new Map(properties.map(([name, each]) => [name, fieldFor(each, given[name])]));
  const rows = properties.map(([name, each]) => {
    const {node} = /** @type {Field} */ (fields.get(name)),
      wide = node.tagName === "DIV" || each.format === "point";
    const row = el(
      wide ? "fieldset" : "label",
      `field ${node.matches("[type=checkbox]") ? "check" : ""}`,
      el(wide ? "legend" : "span", "", each.title ?? name, schema.required?.includes(name) && " *"),
      node,
      each.description && el("small", "", each.description),
    );
    row.dataset.option = name;
    return {row, main: each["x-main"] || given[name] !== undefined};
  });
  const [main, rest] = [true, false].map(wanted =>
    rows.filter(each => Boolean(each.main) === wanted).map(each => each.row),
  );
  const unknown = Object.entries(given).filter(([name]) => !fields.has(name));
  return {
    fields,
    node: el(
      "div",
      "object",
      el("div", "fields", ...main),
      rest.length > 0 && folded("More options", el("div", "fields", ...rest)),
    ),
    read: () => {
      const values = [...unknown, ...[...fields].map(([name, field]) => [name, field.read()])].filter(
        ([, value]) => value !== undefined,
      );
      return values.length ? Object.fromEntries(values) : undefined;
    },
    write: (/** @type {any} */ values) => fields.forEach((field, name) => field.write(values?.[name])),
  };
}

/** A value that does not suit its schema is edited as text. @param {JsonSchema} given @param {any} value @returns {Field} */
export function fieldFor(given, value) {
  const schema = withoutNull(given),
    empty = value === undefined || value === null;
  if (schema.anyOf) {
    const chosen = schema.anyOf.find((/** @type {JsonSchema} */ each) => empty || suits(each, value));
    if (["object", "array"].includes(chosen?.type) || chosen?.anyOf) return fieldFor(chosen, value);
  }
  if (schema.properties && (empty || isRecord(value))) return objectField(schema, value ?? {});
  const field =
    schema.anyOf || !(empty || suits(schema, value)) ? textField({examples: likely(schema)}) : plainField(schema);
  field.write(value ?? undefined);
  return field;
}

/** @param {JsonSchema} schema @returns {Field} */
function plainField(schema) {
  if (schema.enum) return choiceField(schema);
  if (schema.format === "point") return pointField();
  if (schema.type === "boolean") return "default" in schema ? flagField(schema) : choiceField({enum: [true, false]});
  if (schema.type === "array") return listField(value => fieldFor(schema.items, value));
  return schema.type === "object" ? mappingField(schema) : textField(schema);
}
