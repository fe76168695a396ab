package io.geosieve.node.session;

import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.Heading;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.plan.Plan;
import io.geosieve.sql.Planned;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks at single entries of the catalog, for those who watch rather than ask in SQL. Thread-safe. */
public final class CatalogInspector {
    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final Listings listings;

    /** A query that cannot be planned now has neither plan nor layer. */
    public record Sight(CatalogEntry entry, QueryState state, Optional<Plan> plan, Optional<CatalogEntry> layer) {}

    CatalogInspector(Catalog catalog, CatalogResolver meanings, Listings listings) {
        this.catalog = catalog;
        this.meanings = meanings;
        this.listings = listings;
    }

    /** Sorted, and without the continuous SELECTs of clients. */
    public List<String> queryNames() {
        return Stream.concat(
                        catalog.all(Kind.QUERY).stream(),
                        catalog.routes().known().all().stream().map(QueryRoute::entry))
                .map(CatalogEntry::name)
                .filter(name -> !Catalog.isUnnamed(name) && !GridNames.isShared(name))
                .sorted()
                .toList();
    }

    public Sight query(String name) {
        CatalogEntry entry = meanings.require(Kind.QUERY, name);
        Optional<Planned> planned =
                meanings.problem(entry).isPresent() ? Optional.empty() : Optional.of(meanings.planned(entry));
        return new Sight(
                entry,
                listings.state(entry),
                planned.map(Planned::plan),
                planned.map(CatalogResolver::heading).map(Heading::layer).flatMap(catalog::find));
    }

    /** Throws unless the layer is in the grid. */
    public CatalogEntry layer(String name) {
        CatalogEntry entry = meanings.require(Kind.LAYER, name);
        if (!catalog.isPublished(entry)) {
            throw new RefusedException(
                    Reply.Failure.Kind.UNAVAILABLE, "the layer " + entry.name() + " is not loaded yet");
        }
        return entry;
    }
}
