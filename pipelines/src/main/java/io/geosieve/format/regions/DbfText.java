package io.geosieve.format.regions;

import io.geosieve.format.Encodings;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decodes the text of a .dbf. The .cpg file names its encoding, or else the language byte of its header does. Without
 * either, or where the .cpg says UTF-8, as writers do whatever the text is, it is detected.
 */
final class DbfText {
    /** Language bytes and their code pages. Those of Windows-1252 are absent: writers set them whatever the text is. */
    private static final String LANGUAGES =
            "01:437 02:850 13:932 4D:936 4E:949 4F:950 50:874 26:866 64:852 65:866 66:865"
                    + " 67:861 6A:737 6B:857 78:950 79:949 7A:936 7B:932 7C:874 7D:1255 7E:1256 C8:1250 C9:1251 CA:1254 CB:1253 CC:1257";

    private static final Set<Integer> WESTERN_LANGUAGES = Set.of(0x03, 0x57, 0x58, 0x59);
    private static final Pattern CODE_PAGE = Pattern.compile("(?i)(?:ANSI|OEM|CP|WINDOWS)?[ -]?(\\d{3,5})");
    private static final Pattern ISO_8859 = Pattern.compile("(?i)(?:ISO)?[ _-]?8859[ _-]?(\\d{1,2})");

    private final Optional<Charset> declared;
    private final boolean western;
    private final Notes notes;

    DbfText(String codePage, int language, Notes notes) {
        this.declared = charsetNamed(codePage).or(() -> charsetOfLanguage(language));
        this.western = codePage.isEmpty() && WESTERN_LANGUAGES.contains(language);
        this.notes = notes;
    }

    /** The text of a field, which ends at its first zero byte, without its padding. */
    String decode(byte[] bytes, int offset, int width) {
        int length = 0;
        while (length < width && bytes[offset + length] != 0) {
            length++;
        }
        while (length > 0 && bytes[offset + length - 1] == ' ') {
            length--;
        }
        ByteBuffer field = ByteBuffer.wrap(bytes, offset, length);
        if (declared.isPresent() && length == width) {
            wholeCharacters(field, declared.get());
            field.limit(field.position()).position(offset);
        }
        Charset charset = declared.filter(named -> !named.equals(StandardCharsets.UTF_8))
                .orElseGet(() -> Encodings.ofField(bytes, offset, field.limit()));
        if (!western && !charset.equals(declared.orElse(StandardCharsets.UTF_8))) {
            notes.add("some text in its .dbf is not UTF-8 and was read as Windows-1252."
                    + " If names look wrong, put the right encoding in a .cpg file beside it.");
        }
        return wholeCharacters(field, charset).strip();
    }

    /** Writers cut text to the width of its field, even in the middle of a character. That one is left in the buffer. */
    private static String wholeCharacters(ByteBuffer field, Charset charset) {
        CharBuffer text = CharBuffer.allocate(2 * field.remaining());
        charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .decode(field, text, false);
        return text.flip().toString();
    }

    private static Optional<Charset> charsetOfLanguage(int language) {
        Matcher entry = Pattern.compile(String.format(Locale.ROOT, "\\b%02X:(\\d+)", language))
                .matcher(LANGUAGES);
        return entry.find() ? charsetNamed(entry.group(1)) : Optional.empty();
    }

    private static Optional<Charset> charsetNamed(String name) {
        Matcher iso = ISO_8859.matcher(name);
        if (iso.matches()) {
            return supported("ISO-8859-" + iso.group(1));
        }
        Matcher page = CODE_PAGE.matcher(name);
        if (!page.matches()) {
            return supported(name.replace(' ', '-'));
        }
        String number = page.group(1);
        return number.equals("65001")
                ? Optional.of(StandardCharsets.UTF_8)
                : supported("windows-" + number).or(() -> supported("cp" + number));
    }

    private static Optional<Charset> supported(String name) {
        try {
            return Optional.of(Charset.forName(name));
        } catch (IllegalArgumentException unknown) {
            return Optional.empty();
        }
    }
}
