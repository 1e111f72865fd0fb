import type { IncomingMessage } from 'node:http';
import {
  checkBoolean,
  checkFunction,
  checkKnownOptions,
  DURABLE_OPTIONS,
  type OptionNames,
  type SupportedClient,
} from '@x/redis-core';
import { answer, refusal } from './http/answer';
import { requestOf, send } from './http/node';
import { openSystem } from './system/system';
import type { ConsoleHandler, ConsoleOptions } from './types';

const OPTIONS: OptionNames<ConsoleOptions> = {
  ...DURABLE_OPTIONS,
  authorize: true,
  allowWrites: true,
  redact: true,
  archive: true,
};

/** The console as an HTTP handler, on the caller's client. It does I/O only while someone looks. */
export function createConsole<NodeRequest extends IncomingMessage = IncomingMessage>(
  client: SupportedClient,
  options: ConsoleOptions<NodeRequest>,
): ConsoleHandler<NodeRequest> {
  checkKnownOptions('createConsole', options, OPTIONS);
  const { authorize, allowWrites = false, redact, ...shared } = options;
  checkFunction('authorize', authorize);
  checkBoolean('allowWrites', allowWrites);
  const system = openSystem(client, shared, redact);

  async function handle(request: Request, nodeRequest?: NodeRequest): Promise<Response> {
    try {
      const verdict = await authorize(request, nodeRequest);
      if (verdict === true) return await answer(system, request, allowWrites);
      // Not `instanceof`, since a framework may have replaced the global class.
      const isResponse = typeof (verdict as Response | undefined)?.arrayBuffer === 'function';
      return isResponse ? (verdict as Response) : refusal(403, 'You are not allowed in.');
    } catch (error) {
      system.report(error);
      return refusal(500, 'The console failed. Its onError has the cause.');
    }
  }

  return {
    fetch: (request) => handle(request),
    node(nodeRequest, response) {
      const request = requestOf(nodeRequest);
      const answered = request
        ? handle(request, nodeRequest)
        : Promise.resolve(refusal(400, 'The request is malformed.'));
      answered
        .then((each) => send(each, response))
        .catch((error: Error) => response.destroy(error));
    },
    ...system.closable,
  };
}
