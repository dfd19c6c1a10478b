import { describeFlows } from './flows.ts';

describeFlows('Firefox');
