package io.geosieve.format.regions;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Streams the placemarks of a KML document, however deep in folders they lie. It reads no DTD, so no entity is ever
 * resolved, and it follows no link.
 */
final class KmlReader {
    private static final Set<String> OTHER_GEOMETRIES = Set.of("Point", "LineString", "LinearRing", "Model", "Track");

    private final XMLStreamReader xml;
    private final LayerDraft layer;
    private final VertexBuffer ring;
    private int depth;

    private KmlReader(XMLStreamReader xml, LayerDraft layer) {
        this.xml = xml;
        this.layer = layer;
        this.ring = new VertexBuffer(layer.limits());
    }

    /** The encoding that an XML declaration names, unless that is Unicode, which writers claim whatever they write. */
    static Optional<Charset> declaredEncoding(byte[] head) {
        String start = new String(head, StandardCharsets.ISO_8859_1).strip();
        try {
            return start.startsWith("<?xml")
                    ? Optional.ofNullable(XMLInputFactory.newDefaultFactory()
                                    .createXMLStreamReader(new StringReader(start))
                                    .getCharacterEncodingScheme())
                            .map(Charset::forName)
                            .filter(charset -> !charset.name().startsWith("UTF"))
                    : Optional.empty();
        } catch (XMLStreamException | IllegalArgumentException unusable) {
            return Optional.empty();
        }
    }

    static void read(Reader text, LayerDraft layer) throws IOException {
        layer.preferShortEdges();
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Exports often use prefixes that they never declare.
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        // Without a DTD these count only escapes such as &lt;, of which newer JDKs allow too few for a large export.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.maxElementDepth", 0);
        try {
            new KmlReader(factory.createXMLStreamReader(text), layer).readDocument();
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof IOException cause) {
                throw cause;
            }
            BadRegions problem = new BadRegions(
                    "not valid XML: " + String.valueOf(e.getMessage()).replaceFirst("(?s).*?Message: ", ""));
            throw e.getLocation() == null
                    ? problem
                    : problem.at("line " + e.getLocation().getLineNumber());
        }
    }

    private void readDocument() throws XMLStreamException {
        try {
            while (xml.hasNext()) {
                if (next() != XMLStreamConstants.START_ELEMENT) {
                    continue;
                }
                if (depth == 1
                        && !Set.of("kml", "Document", "Folder", "Placemark").contains(name())) {
                    throw new BadRegions(
                            "this is not KML: it begins with the element " + BadRegions.quote(name()) + ".");
                }
                if (name().equals("Placemark")) {
                    readPlacemark();
                } else if (name().equals("NetworkLink")) {
                    layer.notes().add("links to other KML files were not followed");
                }
            }
        } catch (BadRegions e) {
            throw e.at("line " + xml.getLocation().getLineNumber());
        }
    }

    private void readPlacemark() throws XMLStreamException {
        String id = xml.getAttributeValue(null, "id");
        RegionShape shape = new RegionShape(layer.limits());
        Attributes properties = new Attributes();
        int level = depth;
        while (nextElementBelow(level)) {
            String element = name();
            if (element.equals("Polygon")) {
                readPolygon(shape);
            } else if (layer.keepsPaths()
                    && (element.equals("Point") || element.startsWith("Line"))
                    && OTHER_GEOMETRIES.contains(element)) {
                readPath(shape);
            } else if (OTHER_GEOMETRIES.contains(element)) {
                shape.addOtherPart();
            } else if (element.equals("Data") || element.equals("SimpleData")) {
                String property = Objects.requireNonNullElse(xml.getAttributeValue(null, "name"), "");
                put(properties, property, element.equals("Data") ? valueOfData() : text());
            } else if (depth == level + 1 && (element.equals("name") || element.equals("description"))) {
                put(properties, element, text());
            }
        }
        layer.add(shape, properties, id == null || id.isBlank() ? null : id);
    }

    /** An empty element is left out, so that it cannot hide a property of the same name in the extended data. */
    private static void put(Attributes properties, String name, String value) {
        if (!value.isEmpty()) {
            properties.putText(name, value);
        }
    }

    private String valueOfData() throws XMLStreamException {
        String value = "";
        int level = depth;
        while (nextElementBelow(level)) {
            if (name().equals("value")) {
                value = text();
            }
        }
        return value;
    }

    private void readPath(RegionShape shape) throws XMLStreamException {
        String geometry = name();
        int level = depth;
        while (nextElementBelow(level)) {
            if (name().equals("coordinates")) {
                shape.addPath(coordinates(text(), geometry));
            }
        }
    }

    private void readPolygon(RegionShape shape) throws XMLStreamException {
        Deque<double[]> rings = new ArrayDeque<>();
        int shells = 0;
        long vertices = 0;
        boolean inner = false;
        int level = depth;
        while (nextElementBelow(level)) {
            if (depth == level + 1) {
                inner = name().equals("innerBoundaryIs");
            }
            if (name().equals("coordinates")) {
                double[] xy = coordinates(text(), "LinearRing");
                vertices += Math.max(1, xy.length / 2);
                layer.limits().checkFeatureVertices(vertices);
                if (inner) {
                    rings.addLast(xy);
                } else {
                    rings.addFirst(xy);
                    shells++;
                }
            }
        }
        if (shells != 1 && !rings.isEmpty()) {
            throw new BadRegions("a Polygon needs one outer boundary, but this one has " + shells + ".");
        }
        shape.addPolygon(List.copyOf(rings));
    }

    /**
     * Tuples of {@code lon,lat[,alt]} between white space. Like Google Earth, it allows spaces beside the commas, and
     * commas in place of all the white space.
     */
    private double[] coordinates(String text, String geometry) {
        int at = 0;
        while (at < text.length()) {
            int start = at;
            double[] numbers = new double[3];
            int count = 0;
            boolean more = true;
            while (more && at < text.length()) {
                int end = at;
                while (end < text.length() && text.charAt(end) != ',' && text.charAt(end) > ' ') {
                    end++;
                }
                numbers = count < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * count);
                numbers[count++] = Ordinates.parse(text.substring(at, end));
                at = skipSpace(text, end);
                more = at < text.length() && text.charAt(at) == ',';
                at = more ? skipSpace(text, at + 1) : at;
            }
            boolean allPositions = count > 3 && start == 0 && at == text.length() && !geometry.equals("Point");
            int size = allPositions ? tupleSize(numbers, count, geometry.equals("LinearRing")) : count;
            if (size != 2 && size != 3) {
                throw badTuple(text.substring(start, at));
            }
            for (int i = 0; i < count; i += size) {
                ring.add(numbers[i], numbers[i + 1]);
            }
        }
        return ring.take();
    }

    /** Whether numbers with only commas between them come in twos or in threes; 0 if they do not show it. */
    private static int tupleSize(double[] numbers, int count, boolean closed) {
        boolean oneAltitude =
                count % 3 == 0 && IntStream.range(0, count / 3).allMatch(i -> numbers[3 * i + 2] == numbers[2]);
        int[] fitting = IntStream.of(2, 3)
                .filter(size -> count % size == 0)
                .filter(size -> !closed || Arrays.equals(numbers, 0, 2, numbers, count - size, count - size + 2))
                .toArray();
        return oneAltitude ? 3 : fitting.length == 1 ? fitting[0] : 0;
    }

    private static BadRegions badTuple(String tuple) {
        return new BadRegions(BadRegions.quote(tuple.strip())
                + " is not a position. KML has lon,lat or lon,lat,altitude," + " with spaces between positions.");
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }

    /** All text inside the current element, without the white space around it. */
    private String text() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        int level = depth;
        while (depth >= level) {
            int event = next();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
            if (text.length() > layer.limits().textChars()) {
                throw RegionLimits.exceeded(layer.limits().textChars(), "characters in one element");
            }
        }
        return text.toString().strip();
    }

    /** Moves to the next start tag within the element that is open at this level; false at that element's end. */
    private boolean nextElementBelow(int level) throws XMLStreamException {
        while (depth >= level) {
            if (next() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    private int next() throws XMLStreamException {
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
            layer.limits().checkDepth(++depth);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            depth--;
        } else if (event == XMLStreamConstants.ENTITY_REFERENCE) {
            throw new BadRegions("the XML entity " + BadRegions.quote(xml.getLocalName())
                    + " is not resolved. Write its text in its place.");
        }
        return event;
    }

    private String name() {
        String name = xml.getLocalName();
        return name.substring(name.indexOf(':') + 1);
    }
}
