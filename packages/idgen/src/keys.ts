import { encodeLastPart, encodePart } from '@x/redis-core';

export function counterKey(namespace: string, tag: string): string {
  return `${namespace}counter:${encodeLastPart(tag)}`;
}

export function workersKey(namespace: string, name: string): string {
  return `${namespace}snowflake:${encodeLastPart(name)}`;
}

export function serialKey(namespace: string, name: string, date: string): string {
  return `${namespace}serial:${encodePart(name)}:${date}`;
}
