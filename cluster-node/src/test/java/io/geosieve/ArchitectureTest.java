package io.geosieve;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.geosieve.grid.GridConfig;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.geosieve");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.geosieve.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void geometryFormatsStatisticsAndLawsKnowNothingOfHazelcast() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "..model..", "..grid..", "..connection..", "..jet..", "..node..", "..cli..", "..demo..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.hazelcast..")
                .check(PRODUCT);
    }

    @Test
    void engineDoesNotDependOnItsProcessors() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..jet..", "..node..", "..cli..", "..demo..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.geosieve.jet..", "io.geosieve.node..", "io.geosieve.cli..")
                .check(PRODUCT);
    }

    @Test
    void onlyOneClassConfiguresHazelcast() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(GridConfig.class)
                .should()
                .callConstructor(Config.class)
                .orShould()
                .callConstructor(ClientConfig.class)
                .orShould()
                .callMethod(Config.class, "load")
                .orShould()
                .callMethod(Hazelcast.class, "newHazelcastInstance")
                .orShould()
                .callMethod(Hazelcast.class, "newHazelcastInstance", Config.class)
                .check(PRODUCT);
    }
}
