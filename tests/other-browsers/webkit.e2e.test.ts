import { describeFlows } from './flows.ts';

describeFlows('WebKit');
