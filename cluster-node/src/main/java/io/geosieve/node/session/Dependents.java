package io.geosieve.node.session;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.sql.Definition;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Statement;
import io.geosieve.sql.ViewDefinition;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Refuses a change of the catalog that would break the queries and views that depend on it. Use it under the catalog's lock. */
final class Dependents {
    private final Catalog catalog;
    private final CatalogResolver meanings;

    Dependents(Catalog catalog, CatalogResolver meanings) {
        this.catalog = catalog;
        this.meanings = meanings;
    }

    /** The names of the queries or the views that read the entry. */
    List<String> users(CatalogEntry entry, Kind byKind) {
        return meanings.usersOf(entry.name(), byKind).stream()
                .map(catalog::label)
                .toList();
    }

    void checkUnused(CatalogEntry entry, Kind byKind) {
        List<String> users = Catalog.isUnnamed(entry.name()) ? List.of() : users(entry, byKind);
        if (!users.isEmpty()) {
            throw new UsageException("the " + entry.kind() + " " + entry.name() + " is in use by the " + byKind.word()
                    + " " + CatalogResolver.some(users) + ". Drop that first");
        }
    }

    /** A replacement has a new log, which the old query's readers and its history would not follow. */
    void checkReplaceable(CatalogEntry query) {
        checkUnused(query, Kind.QUERY);
        if (meanings.kept(query).isPresent()) {
            throw new UsageException(
                    "the query " + query.name()
                            + " has a history, which a replacement would lose. Give the new query another name, or drop this one first");
        }
    }

    /** It is given the statement and not the entry, so that an error has its place in the client's script. */
    void checkView(Statement.CreateView view) {
        List<String> uses = view.select().uses();
        if (uses.contains(view.name())) {
            throw new UsageException("the view " + view.name() + " cannot read itself");
        }
        for (CatalogEntry user : meanings.usersOf(view.name(), Kind.VIEW)) {
            if (uses.contains(user.name())) {
                throw new UsageException(
                        "the view " + view.name() + " cannot read the view " + user.name() + ", which reads it");
            }
        }
        Planner.columns(new ViewDefinition(view.name(), view.columns(), view.select()), meanings);
    }

    /** With the replacement, each query must have the same plan as now, and each view must begin with the same columns. */
    void checkFit(CatalogEntry entry, Definition replacement) {
        Schema changed = meanings.with(replacement);
        for (CatalogEntry query : meanings.usersOf(entry.name(), Kind.QUERY)) {
            if (meanings.problem(query).isEmpty()) {
                check(
                        entry,
                        query,
                        Kind.of(entry) == Kind.VIEW
                                ? "it would compute something else"
                                : "its levels, options or columns differ",
                        () -> CatalogResolver.plan(query, changed).fits(meanings.planned(query)));
            }
        }
        for (CatalogEntry view : meanings.usersOf(entry.name(), Kind.VIEW)) {
            List<String> before;
            try {
                before = columns(view, meanings);
            } catch (InputException e) {
                continue; // It cannot be read now, and the replacement may be the repair.
            }
            check(
                    entry,
                    view,
                    "that would get other columns",
                    () -> Collections.indexOfSubList(columns(view, changed), before) == 0);
        }
    }

    private List<String> columns(CatalogEntry view, Schema schema) {
        return Planner.columns((ViewDefinition) meanings.definition(view), schema).stream()
                .map(column -> Catalog.key(column.name()))
                .toList();
    }

    private void check(CatalogEntry entry, CatalogEntry user, String otherwise, BooleanSupplier fits) {
        String refusal = "the new " + entry.kind() + " " + entry.name() + " does not suit the " + user.kind() + " "
                + catalog.label(user);
        try {
            if (fits.getAsBoolean()) {
                return;
            }
        } catch (UsageException e) {
            throw new UsageException(refusal + ", in which at " + e.getMessage());
        }
        throw new UsageException(refusal + ", since " + otherwise + ". Drop the " + user.kind() + " first");
    }
}
