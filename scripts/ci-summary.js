// Usage: ci-summary.js VITEST_JSON_REPORT [FAILED_STEP...]
import { readFileSync } from 'node:fs';

const [reportFile, ...failedSteps] = process.argv.slice(2);

function readReport() {
  try {
    return JSON.parse(readFileSync(reportFile, 'utf8'));
  } catch (error) {
    console.log(`The tests left no report: ${error.message}`);
    return { numPassedTests: 0, numFailedTests: 0, testResults: [] };
  }
}

const { numPassedTests: passed, numFailedTests, testResults } = readReport();
const hasFailed = ({ status }) => status === 'failed';
// A file that does not load, or whose hook throws, fails with no failed test to show for it.
const brokenFiles = testResults.filter((file) => hasFailed(file) && !file.assertionResults.some(hasFailed));
const testFailures = Math.max(numFailedTests + brokenFiles.length, Number(failedSteps.includes('test') || !passed));
const failed = testFailures + failedSteps.filter((step) => step !== 'test').length;

if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(', ')}`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
