import { isIP } from 'node:net';
import tls from 'node:tls';

/**
 * Has every TLS connection of this process name its own host, which hosted servers route by. Neither
 * Node nor a client does that by itself, and a client's `servername` would be one for all its nodes.
 */
export function sendServerNames(): void {
  const { connect } = tls;
  const connectByName = (options: tls.ConnectionOptions): tls.TLSSocket =>
    connect(
      options.host && !isIP(options.host) ? { ...options, servername: options.host } : options,
    );
  tls.connect = connectByName as typeof connect;
}
