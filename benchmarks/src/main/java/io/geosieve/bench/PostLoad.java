package io.geosieve.bench;

import io.geosieve.error.InputException;
import io.geosieve.testbed.Members;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;

/**
 * POSTs bodies over connections that stay open, each with one request under way. It shares the cores with the member, so it
 * is one thread on plain sockets and no HTTP client.
 */
final class PostLoad {
    private static final int ANSWER_BYTES = 4096;
    private static final long PATIENCE_MILLIS = 60_000;

    private PostLoad() {}

    /** Returns the seconds from the first request to the last answer. Every answer must be a 200. */
    static double post(URI target, List<byte[]> bodies, int connections) throws IOException {
        Iterator<ByteBuffer> requests =
                bodies.stream().map(body -> request(target, body)).toList().iterator();
        try (Selector selector = Selector.open()) {
            try {
                for (int i = 0; i < connections; i++) {
                    SocketChannel.open(new InetSocketAddress(target.getHost(), target.getPort()))
                            .setOption(StandardSocketOptions.TCP_NODELAY, true)
                            .configureBlocking(false)
                            .register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(ANSWER_BYTES));
                }
                long began = System.nanoTime();
                for (SelectionKey connection : selector.keys()) {
                    sendNext(connection, requests);
                }
                for (int answered = 0;
                        answered < bodies.size();
                        selector.selectedKeys().clear()) {
                    if (selector.select(PATIENCE_MILLIS) == 0) {
                        throw new InputException("The member has stopped answering.");
                    }
                    for (SelectionKey connection : selector.selectedKeys()) {
                        if (readAnswer(connection)) {
                            answered++;
                            sendNext(connection, requests);
                        }
                    }
                }
                return (System.nanoTime() - began) / 1e9;
            } finally {
                for (SelectionKey connection : selector.keys()) {
                    connection.channel().close();
                }
            }
        }
    }

    private static ByteBuffer request(URI target, byte[] body) {
        return StandardCharsets.US_ASCII.encode("POST " + target.getPath() + " HTTP/1.1\r\nHost: "
                + target.getAuthority() + "\r\nAuthorization: Bearer " + Members.TOKEN
                + "\r\nContent-Type: text/csv\r\nContent-Length: " + body.length + "\r\n\r\n"
                + new String(body, StandardCharsets.US_ASCII));
    }

    private static void sendNext(SelectionKey connection, Iterator<ByteBuffer> requests) throws IOException {
        if (requests.hasNext()) {
            ByteBuffer request = requests.next();
            while (request.hasRemaining()) {
                ((SocketChannel) connection.channel()).write(request);
            }
        }
    }

    /** True once the answer is whole. Its body is one JSON object and a line break. */
    private static boolean readAnswer(SelectionKey connection) throws IOException {
        ByteBuffer buffer = (ByteBuffer) connection.attachment();
        boolean closed = ((SocketChannel) connection.channel()).read(buffer) < 0;
        String answer =
                StandardCharsets.ISO_8859_1.decode(buffer.duplicate().flip()).toString();
        if (!closed && buffer.hasRemaining() && !answer.endsWith("}\n")) {
            return false;
        }
        if (closed || !answer.startsWith("HTTP/1.1 200")) {
            throw new InputException("A POST was not taken: " + answer);
        }
        buffer.clear();
        return true;
    }
}
