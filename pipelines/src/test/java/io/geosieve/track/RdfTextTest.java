package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.query.QueryExecution;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RdfTextTest {
    private static final String PREFIXES = """
            PREFIX : <http://www.datacron-project.eu/datAcron#>
            PREFIX dul: <http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#>
            PREFIX geo: <http://www.opengis.net/ont/geosparql#>
            PREFIX gs: <urn:geosieve:term:>
            PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
            """;
    private static final List<String> AWKWARD = List.of(
            "a b",
            "a%20b",
            "<x> \"y\" .",
            "back\\slash\\u0041",
            "line\nbreak\r\t\0",
            "深圳🚕",
            "..",
            "a/1000",
            "#?",
            "e\u0301");

    private static List<TrackNode> voyage(String entity, String region) {
        return new Trip()
                .of(entity)
                .at(0, 0.999, 0, 7)
                .go(2, 8, 90)
                .go(2, 8, 0)
                .nodes(Trip.rules("profile=vessel near=500m", true, true), Trip.feature(region, Trip.strip(1, 2)));
    }

    private static Model parse(String text, Rdf.Syntax syntax) {
        return RDFParser.fromString(text, syntax == Rdf.Syntax.TURTLE ? Lang.TURTLE : Lang.NTRIPLES)
                .checking(true)
                .errorHandler(ErrorHandlerFactory.errorHandlerExceptions())
                .toModel();
    }

    private static Model document(List<List<TrackNode>> tracks, Rdf.Syntax syntax, String base, Feature... regions) {
        StringWriter out = new StringWriter();
        TrackWriter writer = TrackWriter.of(new Rdf(syntax, base), List.of(regions), out);
        tracks.forEach(writer::write);
        writer.finish();
        return parse(out.toString(), syntax);
    }

    private static List<String> select(Model model, String query) {
        List<String> rows = new ArrayList<>();
        try (QueryExecution running =
                QueryExecution.model(model).query(PREFIXES + query).build()) {
            var results = running.execSelect();
            results.forEachRemaining(row -> rows.add(results.getResultVars().stream()
                    .map(row::get)
                    .map(cell -> cell.isLiteral() ? cell.asLiteral().getLexicalForm() : cell.toString())
                    .collect(Collectors.joining(" "))));
        }
        return rows;
    }

    @ParameterizedTest
    @EnumSource(Rdf.Syntax.class)
    void sparqlFindsEachNodesObjectSpeedHeadingEventsAndRegions(Rdf.Syntax syntax) {
        Model model = document(List.of(voyage("17", "port")), syntax, Rdf.DEFAULT_BASE);
        assertThat(select(model, """
                SELECT ?id ?time ?speed ?heading ?altitude { ?node a :Node ; :ofMovingObject/rdfs:label ?id ; :hasSpeed ?speed ; :hasHeading ?heading ;
                  :hasAltitude ?altitude ; :hasTemporalFeature/:TimeStart ?time FILTER (?speed > 7) } ORDER BY ?time"""))
                .containsExactly(
                        "17 1970-01-01T00:00:00Z 8.0 90.0 7.0",
                        "17 1970-01-01T00:00:20Z 8.0 90.0 7.0",
                        "17 1970-01-01T00:00:40Z 8.0 0.0 7.0");
        assertThat(
                        select(
                                model,
                                "SELECT ?type { ?event a ?type ; :occurs/:hasTemporalFeature/:TimeStart ?time } ORDER BY ?time ?type"))
                .map(type -> type.replace("urn:geosieve:term:", ""))
                .containsExactly("Near", "Start", "Enter", "Turn", "End");
        assertThat(
                        select(
                                model,
                                "SELECT ?region ?cause { ?event a gs:Enter ; gs:cause ?cause ; gs:region ?r ; :occurs/geo:sfWithin ?r . ?r rdfs:label ?region }"))
                .containsExactly("port crossed");
        assertThat(
                        select(
                                model,
                                "SELECT ?wkt { ?node dul:nearTo ?r ; :hasGeometry/:hasWKT ?wkt FILTER NOT EXISTS { ?node geo:sfWithin ?r } }"))
                .containsExactly("POINT (0.999 0.0)");
    }

    @ParameterizedTest
    @EnumSource(Rdf.Syntax.class)
    void awkwardIdsStayDistinctAndComeBackAsTheyWere(Rdf.Syntax syntax) {
        Model model =
                document(AWKWARD.stream().map(id -> voyage(id, id)).toList(), syntax, "https://example.org/fleet/");
        assertThat(select(
                        model,
                        "SELECT DISTINCT ?id { ?node :ofMovingObject/rdfs:label ?id ; geo:sfWithin/rdfs:label ?id }"))
                .containsExactlyInAnyOrderElementsOf(AWKWARD);
        assertThat(select(model, "SELECT ?node { ?node a :Node }")).hasSize(3 * AWKWARD.size());
    }

    @ParameterizedTest
    @EnumSource(Rdf.Syntax.class)
    void eachMessageIsAWholeDocumentOfOneNodeAndTogetherTheyAreTheFile(Rdf.Syntax syntax) {
        RdfText text = new RdfText(new Rdf(syntax, Rdf.DEFAULT_BASE));
        List<Model> messages = voyage("17", "port").stream()
                .map(node -> parse(text.message(node, TrackLayer.EMPTY.borders()), syntax))
                .toList();
        assertThat(messages)
                .allSatisfy(message -> assertThat(
                                select(
                                        message,
                                        "SELECT ?id ?region { ?node :ofMovingObject/rdfs:label ?id ; dul:nearTo/rdfs:label ?region }"))
                        .containsExactly("17 port"));
        assertThat(messages.stream()
                        .reduce(Model::union)
                        .orElseThrow()
                        .isIsomorphicWith(
                                document(List.of(voyage("17", "port")), Rdf.Syntax.NTRIPLES, Rdf.DEFAULT_BASE)))
                .isTrue();
    }

    @Test
    void nodeOnABorderTouchesItsRegionAndOneBetweenItsPartsIsWithin() {
        Feature[] port = {Trip.feature("port", Trip.strip(1, 2)), Trip.feature("port", Trip.strip(2, 3))};
        TrackRules rules = Trip.rules("", false, true);
        Model model = document(
                Stream.of(1.0, 1.5, 2.0, 3.0)
                        .map(lon -> new Trip().of("at " + lon).at(0, lon, 0.5).nodes(rules, port))
                        .toList(),
                Rdf.Syntax.TURTLE,
                Rdf.DEFAULT_BASE,
                port);

        assertThat(select(model, "SELECT ?id { ?node :ofMovingObject/rdfs:label ?id ; geo:sfWithin ?region }"))
                .containsExactlyInAnyOrder("at 1.5", "at 2.0");
        assertThat(select(model, "SELECT ?id { ?node :ofMovingObject/rdfs:label ?id ; geo:sfTouches ?region }"))
                .containsExactlyInAnyOrder("at 1.0", "at 3.0");
    }
}
