package io.geosieve.format;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Tells the encoding of a text: the form of Unicode that ICU finds in it, or else Windows-1252. ICU's guesses at other
 * encodings are off, since they rest on the letter frequencies of prose, which names and numbers lack. Thread-safe.
 */
public final class Encodings {
    public static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** ICU gives up to this much to text that merely does not rule an encoding out. */
    private static final int NO_EVIDENCE = 25;

    private static final int BLOCK_BYTES = 512;
    private static final int MOST_SAMPLED = 16 << 20;
    private static final ThreadLocal<CharsetDetector> FOR_FIELDS = ThreadLocal.withInitial(() -> detector("UTF-8"));

    private Encodings() {}

    /** Of a file that starts with these bytes. */
    public static Charset ofStart(byte[] start) {
        return isAscii(start, 0, start.length) ? StandardCharsets.UTF_8 : detect(detector("UTF-"), start);
    }

    /** Of a whole file, which this reads. Only its start and the parts beyond ASCII can tell anything. */
    public static Charset ofFile(InputStream in) throws IOException {
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        byte[] block = new byte[BLOCK_BYTES];
        for (int size; sample.size() < MOST_SAMPLED && (size = in.readNBytes(block, 0, block.length)) > 0; ) {
            if (sample.size() == 0 || !isAscii(block, 0, size)) {
                sample.write(block, 0, size);
            }
        }
        return ofStart(sample.toByteArray());
    }

    /** Of a field or a line, in a text that has one byte for each character of ASCII. */
    public static Charset ofField(byte[] bytes, int from, int to) {
        return isAscii(bytes, from, to)
                ? StandardCharsets.UTF_8
                : detect(FOR_FIELDS.get(), Arrays.copyOfRange(bytes, from, to));
    }

    private static Charset detect(CharsetDetector detector, byte[] text) {
        CharsetMatch match = detector.setText(text).detect();
        return match != null && match.getConfidence() > NO_EVIDENCE ? Charset.forName(match.getName()) : WINDOWS_1252;
    }

    @SuppressWarnings("deprecation") // ICU marks the method as internal, and has no other way to narrow its search.
    private static CharsetDetector detector(String prefix) {
        CharsetDetector detector = new CharsetDetector();
        for (String name : CharsetDetector.getAllDetectableCharsets()) {
            detector.setDetectableCharset(name, name.startsWith(prefix));
        }
        return detector;
    }

    /** Nearly all text is, and is spared the call. A zero byte does not count, since UTF-16 is full of them. */
    private static boolean isAscii(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] > 0) {
            at++;
        }
        return at == to;
    }
}
