package io.geosieve.connector.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.format.points.TextBlock;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
    private static List<Feed.Delivery> blocks(StreamSource.Format format, String... texts) {
        Messages messages = new Messages(format);
        for (int i = 0; i < texts.length; i++) {
            messages.add(100 + i, texts[i] == null ? null : ByteBuffer.wrap(texts[i].getBytes(StandardCharsets.UTF_8)));
        }
        List<Feed.Delivery> blocks = new ArrayList<>();
        messages.drain(3, 0, 1, blocks::add);
        return blocks;
    }

    private static String text(Feed.Delivery delivery) {
        TextBlock block = delivery.block();
        return new String(block.bytes(), block.from(), block.to() - block.from(), StandardCharsets.UTF_8);
    }

    @Test
    void recordsKnowTheirMessage() {
        Feed.Delivery only = blocks(StreamSource.Format.CSV, "a,1", null, "b,2\nc,3\n", "", "\"d,\"\"\",4")
                .get(0);
        assertThat(text(only)).isEqualTo("a,1\nb,2\nc,3\n\"d,\"\"\",4\n");
        assertThat(LongStream.of(0, 4, 8, 12)
                        .map(at -> only.offsets().applyAsLong(only.block().offset() + at)))
                .containsExactly(100L, 102L, 102L, 104L);
        assertThat(only.emptyMessages()).isEqualTo(2);
        assertThat(only.nextOffset()).isEqualTo(105);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"open,1", "a\"b,\"open"})
    void openQuoteSwallowsNoOtherMessage(String broken) {
        assertThat(blocks(StreamSource.Format.CSV, "a,1", broken, "\"b\",2", "c,3").stream()
                        .map(MessagesTest::text))
                .containsExactly("a,1\n" + broken + "\n", "\"b\",2\nc,3\n");
    }

    @Test
    void indentedObjectIsOneRecord() {
        assertThat(text(blocks(StreamSource.Format.JSON, "{\n \"a\": 1\n}\n", "{\"a\":2}\n{\"a\":3}")
                        .get(0)))
                .isEqualTo("{  \"a\": 1 } \n{\"a\":2}\n{\"a\":3}\n");
    }
}
