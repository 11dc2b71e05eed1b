// Reads what the language hides, through the debugger: private fields, and a function's closure.
'use strict';
const { Session } = require('node:inspector');

const HANDOVER = 'bakeoff$handover';
/** The debugger is slow, so only the first objects that it is asked about are opened. */
const MOST_OBJECTS = 200;

class Insides {
  constructor() {
    this.session = new Session();
    this.session.connect();
    this.ids = new Map();
    this.declaresPrivate = new Map();
  }

  /** A session in the debugged thread itself answers at once. */
  ask(method, parameters) {
    let answer;
    this.session.post(method, parameters, (error, result) => { answer = result; });
    return answer ?? {};
  }

  properties(objectId) {
    return objectId ? this.ask('Runtime.getProperties', { objectId, ownProperties: true }) : {};
  }

  idOf(value) {
    if (!this.ids.has(value) && this.ids.size < MOST_OBJECTS) {
      globalThis[HANDOVER] = value;
      this.ids.set(value, this.ask('Runtime.evaluate', { expression: HANDOVER }).result.objectId);
    }
    return this.ids.get(value);
  }

  valueOf({ objectId, value }) {
    if (!objectId) {
      return value;
    }
    const functionDeclaration = `function () { globalThis.${HANDOVER} = this }`;
    this.ask('Runtime.callFunctionOn', { objectId, functionDeclaration });
    return globalThis[HANDOVER];
  }

  /** Whether the class of a prototype, or one that it extends, has private fields. */
  hasPrivateFields(prototype) {
    if (prototype && !this.declaresPrivate.has(prototype)) {
      this.declaresPrivate.set(prototype, /this\.#/.test(prototype.constructor)
        || this.hasPrivateFields(Object.getPrototypeOf(prototype)));
    }
    return this.declaresPrivate.get(prototype);
  }

  /** Pairs of a name and a value. */
  privateFields(value) {
    const id = this.hasPrivateFields(Object.getPrototypeOf(value)) && this.idOf(value);
    return (this.properties(id).privateProperties ?? []).filter((field) => field.value)
      .map((field) => [field.name, this.valueOf(field.value)]);
  }

  /** The values in the innermost scope around a function, where a memoised one has its cache. */
  closure(target) {
    const scopes = this.properties(this.idOf(target)).internalProperties
      ?.find((each) => each.name === '[[Scopes]]');
    const innermost = this.properties(scopes?.value.objectId).result?.[0]?.value;
    return /^(Closure|Module|Block)/.test(innermost?.description)
      ? this.properties(innermost.objectId).result
        .filter((variable) => variable.value?.type === 'object')
        .map((variable) => this.valueOf(variable.value))
      : [];
  }
}

module.exports = { Insides };
