package io.geosieve.testbed;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Passes connections on to a port on loopback, and keeps all that the port replies. */
final class Wiretap implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ByteArrayOutputStream replies = new ByteArrayOutputStream();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Wiretap(int port) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket caller = entrance.accept();
                Socket callee = new Socket(InetAddress.getLoopbackAddress(), port);
                threads.submit(() -> pass(caller, callee, OutputStream.nullOutputStream()));
                threads.submit(() -> pass(callee, caller, replies));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + entrance.getLocalPort();
    }

    /** A character for each byte. */
    String replies() {
        return replies.toString(StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        threads.shutdown();
    }

    private static Void pass(Socket from, Socket to, OutputStream copy) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[8192];
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                copy.write(buffer, 0, length);
                to.getOutputStream().write(buffer, 0, length);
            }
        }
        return null;
    }
}
