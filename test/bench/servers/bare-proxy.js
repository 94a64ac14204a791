// Passes bytes on and reads none of them: the limit for a gateway written in Node.
import { createServer } from 'node:http';
import { Pool } from 'undici';

const vendor = new Pool(process.env.VENDOR);

createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () =>
    vendor.dispatch(
      { method: request.method, path: request.url, body: Buffer.concat(chunks) },
      {
        onRequestStart() {},
        onResponseStart: (_, status, headers) => response.writeHead(status, headers),
        onResponseData: (_, chunk) => response.write(chunk),
        onResponseEnd: () => response.end(),
        onResponseError: () => response.destroy(),
      },
    ),
  );
}).listen(Number(process.env.PORT), '127.0.0.1', 4096);
