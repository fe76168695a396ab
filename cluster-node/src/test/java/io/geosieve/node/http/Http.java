package io.geosieve.node.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.geosieve.node.Members;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;

/** A client of one server on loopback. */
record Http(int port) {
    static final HttpClient CLIENT = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    record Answer(int status, String body) {
        JsonNode json() throws IOException {
            return new ObjectMapper().readTree(body);
        }

        String error() throws IOException {
            return status + " " + json().path("error").asText();
        }
    }

    /** The lines of a stream of events, without blank ones and comments. */
    record Events(InputStream in, BufferedReader lines) implements AutoCloseable {
        /** Null at the end. It passes over ids. */
        String next() throws IOException {
            String line;
            do {
                line = nextOrId();
            } while (line != null && line.startsWith("id: "));
            return line;
        }

        String nextOrId() throws IOException {
            String line;
            do {
                line = lines.readLine();
            } while (line != null && (line.isEmpty() || line.startsWith(":")));
            return line;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }

    HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Bearer " + Members.TOKEN);
    }

    Answer get(String path) throws Exception {
        return send(to(path));
    }

    Answer post(String path, String body) throws Exception {
        return send(to(path).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    Answer sql(String sql) throws Exception {
        return post("/api/v1/sql", sql);
    }

    Answer send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), response.body());
    }

    Events events(HttpRequest.Builder request) throws Exception {
        InputStream in = CLIENT.send(
                        request.header("Accept", "text/event-stream").build(),
                        HttpResponse.BodyHandlers.ofInputStream())
                .body();
        return new Events(in, new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)));
    }

    /** Sends just these lines, and leaves the answer unread. */
    Socket open(String request, String... headers) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.getOutputStream()
                .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n")
                        .getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    /** The whole answer, head and body. */
    String raw(String request, String... headers) throws IOException {
        try (Socket socket = open(request, headers)) {
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
