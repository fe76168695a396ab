package io.geosieve.node.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads the text of requests within a limit, and writes answers as JSON. */
final class HttpBodies {
    static final ObjectMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private HttpBodies() {}

    /** The limit holds whether or not the length is announced. */
    static String read(Context context, int mostBytes) {
        if (!Objects.requireNonNullElse(context.header("Content-Encoding"), "identity")
                .equalsIgnoreCase("identity")) {
            throw new HttpFailure(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "the body must not be compressed");
        }
        if (context.req().getContentLengthLong() > mostBytes) {
            throw tooLarge(mostBytes);
        }
        try {
            byte[] bytes = context.req().getInputStream().readNBytes(mostBytes + 1);
            if (bytes.length > mostBytes) {
                throw tooLarge(mostBytes);
            }
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw HttpFailure.bad(
                    e instanceof CharacterCodingException ? "the body is not UTF-8" : "the body broke off");
        }
    }

    static void reply(Context context, Object answer) {
        context.contentType("application/json").result((json(answer) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** With more fields than the error, such as what was done before it. */
    static void fail(Context context, HttpFailure failure, Map<String, ?> more) {
        Map<String, Object> answer = new LinkedHashMap<>(Map.of("error", failure.text()));
        answer.putAll(more);
        if (failure.status() == HttpStatus.SERVICE_UNAVAILABLE) {
            context.header("Retry-After", "1");
        }
        reply(context.status(failure.status()), answer);
    }

    static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static HttpFailure badJson(JsonProcessingException problem) {
        String place = Optional.ofNullable(problem.getLocation())
                .map(at -> " at line " + at.getLineNr() + ", column " + at.getColumnNr())
                .orElse("");
        return HttpFailure.bad("the body is not valid JSON" + place + ": "
                + problem.getOriginalMessage().replaceFirst("(?s)( \\(|: expected close|: enable `|\n).*", ""));
    }

    private static HttpFailure tooLarge(int mostBytes) {
        return new HttpFailure(
                HttpStatus.CONTENT_TOO_LARGE, "the body has more than " + (mostBytes >> 20) + " MiB. Send it in parts");
    }
}
