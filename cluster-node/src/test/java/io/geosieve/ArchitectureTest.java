package io.geosieve;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.geosieve.grid.GridConfig;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.geosieve");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.geosieve.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void inTheEngineOnlyTheJetRuntimeKnowsHazelcast() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("model grid connection runtime.jet node cli demo"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.hazelcast..")
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data | data model error
            expr | expr data geo geometry format.points.field model error
            sql | sql plan expr data connector format geo stats track window options operator.track model error
            plan | plan expr data stats window options model error
            log | log
            state | state format.write model error
            connector | connector log plan expr data format state options model error
            format | format data geo geometry model error
            geo stats control window | geo stats control window model error
            operator | operator plan expr data state format geo geometry stats track window model error
            track | track plan data state format geo options model error
            runtime | runtime log operator connector plan expr data state format geo stats control window options grid model error
            """)
    void packageUsesOnlyThoseBelowIt(String users, String used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.geosieve..")
                        .and(resideInAnyPackage(packages(used)).negate()))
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

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> "io.geosieve." + name + "..")
                .toArray(String[]::new);
    }
}
