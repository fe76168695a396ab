package io.geosieve.format.regions;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.Encodings;
import io.geosieve.format.write.SafeText;
import io.geosieve.model.Feature;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads regions from GeoJSON, a Shapefile, KML or CSV with WKT. The content tells the format, not the file's name. */
public final class RegionFiles {
    private static final int HEAD_BYTES = 512;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Pattern SHAPEFILE_SIDECAR = Pattern.compile("(?is).*\\.(dbf|shx|prj|cpg)");
    private static final Map<String, String> OTHER_FORMATS =
            Map.of("SQLite format 3", "a GeoPackage", "PAR1", "Parquet", "fgb\3", "FlatGeobuf");

    private final RegionOptions options;
    private final RegionLimits limits;

    /** Leads a reader to its input. */
    interface Start {
        LayerDraft readWith(RegionFiles reader) throws IOException;
    }

    private RegionFiles(RegionOptions options, RegionLimits limits) {
        this.options = options;
        this.limits = limits;
    }

    /**
     * The features that have an area, in file order: valid, and in WGS 84 within -180..180.
     *
     * @param warnings takes one line, safe to print, for each kind of thing that was skipped, repaired or assumed
     * @throws InputException if the file cannot be read, or has no region
     * @throws UsageException if the options do not fit the file
     */
    public static List<Feature> read(Path file, RegionOptions options, Consumer<String> warnings) {
        return read(file, options, RegionLimits.STANDARD, warnings);
    }

    static List<Feature> read(Path file, RegionOptions options, RegionLimits limits, Consumer<String> warnings) {
        return read(file.toString(), reader -> reader.readPath(file), options, limits, warnings);
    }

    /** Reads from anywhere; {@code file} is the name for messages. */
    static List<Feature> read(
            String file, Start start, RegionOptions options, RegionLimits limits, Consumer<String> warnings) {
        try {
            LayerDraft layer = start.readWith(new RegionFiles(options, limits));
            List<Feature> features = layer.finish();
            layer.notes().lines().forEach(line -> warnings.accept(about(file, line)));
            return features;
        } catch (UsageException e) {
            throw new UsageException(about(file, e.getMessage()));
        } catch (BadRegions e) {
            throw new InputException(about(file, e.getMessage()), e);
        } catch (IOException e) {
            throw new InputException(about(file, describe(e)), e);
        }
    }

    private static String about(String file, @Nullable String message) {
        return SafeText.forTerminal(file + ": " + message);
    }

    private static String describe(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file.";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied.";
        }
        if (e instanceof ZipException || e instanceof EOFException) {
            return "the archive is damaged or cut off (" + Objects.requireNonNullElse(e.getMessage(), "it ends early")
                    + ").";
        }
        return e instanceof CharacterCodingException
                ? "its text is in no known encoding. Save it as UTF-8."
                : "cannot be read: " + e.getMessage();
    }

    private LayerDraft readPath(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            try (Stream<Path> files = Files.list(file)) {
                String name = LayerChoice.among(
                        files.map(path -> String.valueOf(path.getFileName())).toList());
                return readContent(new DiskFile(file.resolve(name)));
            }
        }
        if (!Files.isRegularFile(file)) {
            return readPipe(file);
        }
        RegionSource source = new DiskFile(file);
        if (SHAPEFILE_SIDECAR.matcher(file.toString()).matches()) {
            return readContent(source.sibling("shp").orElseThrow(() -> new BadRegions("its .shp file is missing.")));
        }
        if (!startsWith(head(source), "PK\3\4")) {
            return readContent(source);
        }
        // Any byte is a character in this encoding, which applies only to names that are not marked as UTF-8.
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            return readContent(ZippedFile.layerOf(zip, limits));
        }
    }

    /** Detection reads the start of a file more than once, which a pipe does not allow. */
    private LayerDraft readPipe(Path pipe) throws IOException {
        try (InputStream in = new CappedStream(Files.newInputStream(pipe), limits)) {
            Path copy = Files.createTempFile("geosieve-regions", null);
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
                return readPath(copy);
            } finally {
                Files.delete(copy);
            }
        }
    }

    LayerDraft readContent(RegionSource stored) throws IOException {
        RegionSource source = startsWith(head(stored), "\u001F\u008B") ? () -> gunzip(stored) : stored;
        byte[] head = head(source);
        if (head.length >= Integer.BYTES && ByteBuffer.wrap(head).getInt() == ShapefileReader.FILE_CODE) {
            LayerDraft layer = new LayerDraft(options, limits);
            ShapefileReader.read(source, layer);
            return layer;
        }
        OTHER_FORMATS.forEach((magic, format) -> {
            if (startsWith(head, magic)) {
                throw new BadRegions("this is " + format + ". Convert it to GeoJSON, for example with ogr2ogr.");
            }
        });
        try (InputStream in = source.open()) {
            Optional<Charset> declared = KmlReader.declaredEncoding(head);
            Charset charset = declared.isPresent() ? declared.get() : Encodings.ofFile(in);
            LayerDraft layer = readText(source, charset);
            if (declared.isEmpty() && charset.equals(Encodings.WINDOWS_1252)) {
                layer.notes()
                        .add("it is not UTF-8, so it was read as Windows-1252. If names look wrong, save it as UTF-8.");
            }
            return layer;
        }
    }

    private InputStream gunzip(RegionSource source) throws IOException {
        InputStream in = source.open();
        try {
            return new BufferedInputStream(new CappedStream(new GZIPInputStream(in, BUFFER_BYTES), limits));
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private LayerDraft readText(RegionSource source, Charset charset) throws IOException {
        LayerDraft layer = new LayerDraft(options, limits);
        try (BufferedReader text = openText(source, charset)) {
            switch (skipToContent(text)) {
                case -1 -> throw new BadRegions("the file is empty.");
                case '{', '[', '/' -> GeoJsonReader.read(text, layer);
                case '<' -> KmlReader.read(text, layer);
                default -> WktCsvReader.read(() -> openText(source, charset), layer);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return layer;
    }

    /** The text after its byte order mark. Bytes that the encoding forbids are an error, not a replacement. */
    private static BufferedReader openText(RegionSource source, Charset charset) throws IOException {
        InputStream in = BOMInputStream.builder()
                .setInputStream(source.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_32BE,
                        ByteOrderMark.UTF_32LE)
                .get();
        return new BufferedReader(new InputStreamReader(in, charset.newDecoder()), BUFFER_BYTES);
    }

    /** Leaves the reader at the first character that is not white space or a record separator, and returns it. */
    private static int skipToContent(Reader text) throws IOException {
        int first;
        do {
            text.mark(1);
            first = text.read();
        } while (first >= 0 && Character.isWhitespace(first));
        text.reset();
        return first;
    }

    private static byte[] head(RegionSource source) throws IOException {
        try (InputStream in = source.open()) {
            return in.readNBytes(HEAD_BYTES);
        }
    }

    private static boolean startsWith(byte[] head, String magic) {
        return new String(head, StandardCharsets.ISO_8859_1).startsWith(magic);
    }
}
